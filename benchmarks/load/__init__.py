"""The load benchmark: crowds of visitors over real HTTP, beside the released version."""
