assay_plugin(misbehaving TEST_ONLY)
