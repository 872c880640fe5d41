core_sources += files('csv.c', 'decimals.c', 'glossary.c', 'header.c', 'numbers.c', 'scanner.c', 'sheet.c')
