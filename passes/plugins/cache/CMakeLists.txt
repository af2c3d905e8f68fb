assay_plugin(cache)
