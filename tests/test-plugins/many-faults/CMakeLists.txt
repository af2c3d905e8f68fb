assay_plugin(many-faults TEST_ONLY)
set_target_properties(plugin-many-faults PROPERTIES UNITY_BUILD OFF)
