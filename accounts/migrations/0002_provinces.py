from django.db import migrations

PROVINCES = (
    "北京 天津 河北 山西 内蒙古 辽宁 吉林 黑龙江 上海 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 广西 海南 "
    "重庆 四川 贵州 云南 西藏 陕西 甘肃 青海 宁夏 新疆 台湾 香港 澳门"
)


def add_provinces(apps, schema_editor):  # type: ignore[no-untyped-def]
    authorities = apps.get_model("accounts", "Authority").objects
    national = authorities.create(path="", level="national")
    for name in PROVINCES.split():
        authorities.create(path=name, level="province", parent=national)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.RunPython(add_provinces)]
