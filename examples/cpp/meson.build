# A project of its own. With Polydeme installed where pkg-config looks, or PKG_CONFIG_PATH set:
#
#     meson setup build && meson compile -C build && build/tune
project('tune', 'cpp', default_options: ['cpp_std=c++14', 'warning_level=3'])

executable('tune', 'tune.cpp', dependencies: [dependency('polydeme'), dependency('threads')])
