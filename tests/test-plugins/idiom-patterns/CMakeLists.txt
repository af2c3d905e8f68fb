assay_plugin(idiom-patterns TEST_ONLY)
set_target_properties(plugin-idiom-patterns PROPERTIES UNITY_BUILD OFF)
