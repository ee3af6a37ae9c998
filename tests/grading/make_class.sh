#!/bin/bash
# make_class.sh FOLDER COUNT: writes FOLDER/class with COUNT submissions of negaposi and mirror, and
# FOLDER/expected.csv with the marks that they deserve. Ten kinds of student take turns.
set -euo pipefail
solutions=$(cd "$(dirname "$0")/../../solutions" && pwd)
folder=$1
count=$2

# copy FILE [SED_SCRIPT]: a solution's file, changed. A change that no longer applies is an error.
copy() {
  local original=("$solutions"/*/"$1")
  sed -e "${2:-}" "${original[0]}" >"$1"
  if [ -n "${2:-}" ] && cmp -s "${original[0]}" "$1"; then
    echo "make_class.sh: $2 does not change $1" >&2
    exit 1
  fi
}

program() {
  printf '#include <cstdio>\n#include <cstdlib>\nint main() { %s }\n' "$2" >"$1"
}

# Each writes its files, and prints the marks for negaposi and mirror.
right() {
  copy negaposi.cpp 's/$/\r/'
  copy negaposi.cl
  copy mirror.cpp
  copy mirror.cl
  echo 10,10
}

wrong() {
  copy mirror.cpp
  copy mirror.cl 's/height - 1 - y/y/'
  echo 0,8 # Half the stages, and one small edit from the rest.
}

careless() {
  copy negaposi.cpp '/clReleaseMemObject(input_buffer)/d'
  copy negaposi.cl
  echo 9,0
}

empty() {
  echo "Sorry, no time this week." >README.txt
  echo 0,0
}

not_compiling() {
  program negaposi.cpp 'return missing;'
  program mirror.cpp 'return 0 }'
  echo 0,0
}

looping() {
  program negaposi.cpp 'for (volatile int i = 0; i == 0;) {}'
  echo 0,0
}

crashing() {
  program negaposi.cpp 'std::abort();'
  program mirror.cpp 'return *static_cast<volatile int*>(nullptr);'
  echo 0,0
}

flooding() {
  program mirror.cpp 'for (int i = 0; i < 10000000; ++i) std::puts("more");'
  echo 0,0
}

peeking() {
  echo "#include \"$solutions/02_negaposi/negaposi.cpp\"" >negaposi.cpp
  copy negaposi.cl
  echo 2.8,0 # For the kernel alone.
}
undecided() {
  mkdir old new
  (cd old && copy mirror.cl 's/height - 1 - y/y/')
  (cd new && copy mirror.cl)
  echo 0,
}

kinds=(right wrong careless empty not_compiling looping crashing flooding peeking undecided)
mkdir -p "$folder/class"
for ((i = 0; i < count; ++i)); do
  kind=${kinds[i % ${#kinds[@]}]}
  student=$(printf '%04d %s' "$i" "$kind")
  home=$folder/class/${student}_$((1000 + i))_assignsubmission_file_
  mkdir "$home"
  marks=$(set -e && cd "$home" && "$kind")
  echo "$student,$marks"
done >"$folder/expected.csv"
