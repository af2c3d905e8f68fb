assay_plugin(combine TEST_ONLY)
set_target_properties(plugin-combine PROPERTIES UNITY_BUILD OFF)
