# Read by cpack. Only the plugin needs Oclgrind, so the package must install without it.
set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -xliboclgrind-21.10)
