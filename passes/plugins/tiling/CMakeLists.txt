assay_plugin(tiling)
