assay_plugin(faulty-cache TEST_ONLY)

# The variants share all the code of the bundled plugin but its rules.
add_dependencies(plugin-faulty-cache plugin-cache)
target_link_options(plugin-faulty-cache PRIVATE $<TARGET_FILE:plugin-cache>)
