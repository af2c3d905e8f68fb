assay_plugin(idioms TEST_ONLY)
set_target_properties(plugin-idioms PROPERTIES UNITY_BUILD OFF)
