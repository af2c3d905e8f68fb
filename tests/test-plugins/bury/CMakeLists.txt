assay_plugin(bury TEST_ONLY)
