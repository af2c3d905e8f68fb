assay_plugin(faulty-patterns TEST_ONLY)
