assay_plugin(extension TEST_ONLY)
