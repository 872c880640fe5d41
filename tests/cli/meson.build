python = find_program('python3')
cli_environment = mpi_environment + {
  'POLYDEME': polydeme.full_path(),
  'MPIEXEC': mpiexec.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

foreach topic : [
  'advice',
  'archives',
  'async',
  'bad_evaluators',
  'changes',
  'check',
  'checkpoints',
  'command_line',
  'cores',
  'deaths',
  'edits',
  'evaluators',
  'examples',
  'failures',
  'folders',
  'genomes',
  'hosts',
  'input',
  'job_scripts',
  'launch',
  'launch_runs',
  'launch_staging',
  'launch_stalls',
  'limits',
  'migration',
  'noise',
  'once',
  'progress',
  'python',
  'results',
  'resume',
  'same_bytes',
  'sharing',
  'signals',
  'sizes',
  'topologies',
]
  test(
    topic,
    python,
    args: files('test_' + topic + '.py'),
    env: cli_environment,
    depends: [polydeme, nested_solver, library_example],
    suite: 'cli',
    timeout: 300,
  )
endforeach

foreach algorithm : algorithms + ['moead+gde3+nsga3']
  test(
    'contract_of_' + algorithm,
    python,
    args: [files('test_contract.py'), algorithm],
    env: cli_environment,
    depends: polydeme,
    suite: ['cli', 'contract'],
    timeout: 300,
  )
endforeach

words_model = shared_module(
  'words',
  'evaluators/words.c',
  include_directories: public_includes,
  dependencies: libm,
)
test(
  'contract_of_own_genome',
  python,
  args: files('test_own_genome.py'),
  env: cli_environment + {'WORDS_MODEL': words_model.full_path()},
  depends: [polydeme, words_model],
  suite: ['cli', 'contract'],
  timeout: 300,
)
test(
  'genome_display',
  python,
  args: files('test_genome_display.py'),
  env: cli_environment + {'WORDS_MODEL': words_model.full_path()},
  depends: [polydeme, words_model],
  suite: 'cli',
)
