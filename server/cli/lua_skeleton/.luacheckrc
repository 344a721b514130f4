std = "lua54"
not_globals = { "debug", "dofile", "io", "load", "loadfile", "os", "package" }
read_globals = { "gridstep" }
self = false
max_line_length = 130
exclude_files = { "types" }
