FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/office \
    && /opt/office/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home office && install --directory --owner office --mode 700 /data
COPY --from=build /opt/office /opt/office
ENV PATH=/opt/office/bin:$PATH RATINGS_OFFICE_HOME=/data PYTHONUNBUFFERED=1
USER office
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=10m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["ratings-office", "serve", "--host", "0.0.0.0"]
