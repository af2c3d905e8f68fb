assay_component(shaped-pieces)
