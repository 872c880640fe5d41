hexapod = [shared_module('hexapod', 'hexapod.c', include_directories: public_includes)]
foreach study : ['cmoea', 'cmoea_diversity', 'nsga2', 'nsga2_product', 'product']
  hexapod += import('fs').copyfile(study + '.ini')
endforeach
