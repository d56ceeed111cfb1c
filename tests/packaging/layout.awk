# Turns the preprocessed header into a program that prints its enumerators and its structs' layout.
BEGIN {
  RS = ";"
  print "#include <gnomon/gnomon.h>\n#include <stdio.h>\nint main(void) {"
}

{ gsub(/\n/, " ") }

/typedef enum gn_/ {
  for (rest = $0; match(rest, /GN_[A-Z0-9_]+ *=/); rest = substr(rest, RSTART + RLENGTH)) {
    name = substr(rest, RSTART, RLENGTH - 1)
    printf "printf(\"value %s %%d\\n\", %s);\n", name, name
  }
}

match($0, /typedef struct gn_[a-z0-9_]+ *[{]/) {
  type = $3
  $0 = substr($0, RSTART + RLENGTH)
}

type && /[}]/ {
  printf "printf(\"size %s %%zu\\n\", sizeof(%s));\n", type, type
  type = ""
}

type {
  gsub(/\[[^]]*\]/, "")
  count = split($0, names, ",")
  for (i = 1; i <= count; i++) {
    sub(/.*[ *]/, "", names[i])
    printf "printf(\"field %s %s %%zu %%zu %%d\\n\", offsetof(%s, %s), sizeof((%s){0}.%s),", type,
           names[i], type, names[i], type, names[i]
    printf " __builtin_classify_type((%s){0}.%s));\n", type, names[i]
  }
}

END { print "}" }
