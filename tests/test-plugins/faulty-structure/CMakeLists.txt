assay_plugin(faulty-structure TEST_ONLY)
