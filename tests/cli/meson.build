python = find_program('python3')
cli_environment = mpi_environment + {
  'POLYDEME': polydeme.full_path(),
  'MPIEXEC': mpiexec.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

foreach topic : [
  'advice',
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
  'topologies',
]
  test(
    topic,
    python,
    args: files('test_' + topic + '.py'),
    env: cli_environment,
    depends: [polydeme, nested_solver],
    suite: 'cli',
    timeout: 300,
  )
endforeach

foreach algorithm : ['nsga2', 'nsga3', 'moead', 'smsemoa', 'gde3', 'cmaes', 'moead+gde3+nsga3']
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
