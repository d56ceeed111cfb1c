# Writes gnomon(1) from the command's own help, so that the two cannot differ.
# Usage: cmake -DGNOMON=COMMAND -DOUT=PAGE -P ManPage.cmake
cmake_minimum_required(VERSION 3.20)

# What the command prints, escaped for roff.
function(ask result)
  execute_process(COMMAND ${GNOMON} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "`" "\\(ga" text "${text}")
  string(REGEX REPLACE "\n( *)\\." "\n\\1\\\\&." text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# A line indented by two, over one indented further, is a flag and its meaning. Other indented lines
# are shown as they are.
function(format_paragraphs variable)
  string(REGEX REPLACE "\n  ([^ \n][^\n]*)\n    +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${${variable}}")
  string(REGEX REPLACE "\n    +" "\n" text "${text}")
  string(REGEX REPLACE "((\n  [^\n]+)+)" "\n.EX\\1\n.EE" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
  string(REPLACE ".PP\n.TP" ".TP" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

ask(version --version)
string(STRIP "${version}" version)
ask(overview --help)

# The overview's table has a row for each command: its name, its arguments and a summary.
string(REGEX MATCH "\n(\n  gnomon [^\n]+)+" table "${overview}")
string(REPLACE "${table}" "" description "${overview}")
format_paragraphs(description)
string(REGEX MATCHALL "\n  gnomon [a-z]([a-z]|\\\\-)+" names "${table}")
list(TRANSFORM names REPLACE ".* " "")

foreach(name IN LISTS names)
  string(REPLACE "\\-" "-" typed ${name})
  ask(help ${typed} --help)
  if(NOT help MATCHES "^Usage: gnomon [^ \n]+([^\n]*)\n+(.*)")
    message(FATAL_ERROR "`gnomon ${name} --help` does not start with its usage")
  endif()
  string(APPEND synopsis "\\fBgnomon ${name}\\fR${CMAKE_MATCH_1}\n.br\n")
  set(body "${CMAKE_MATCH_2}")
  format_paragraphs(body)
  string(APPEND commands ".SS gnomon ${name}\n${body}")
endforeach()

file(WRITE ${OUT} ".TH GNOMON 1 \"\" \"${version}\" \"User Commands\"
.nh
.ad l
.SH NAME
gnomon \\- render and time real\\-time shadows
.SH SYNOPSIS
${synopsis}\\fBgnomon \\-\\-version\\fR
.SH DESCRIPTION
${description}.SH COMMANDS
${commands}.SH EXIT STATUS
0 for success, 1 for a failure, and 2 for bad usage.
")
