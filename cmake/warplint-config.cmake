# What find_package(warplint) gives a CUDA project:
#
#   warplint_add_lint_target(NAME [ALL] TARGETS target... [OPTIONS option...])
#
# Building NAME checks the targets' CUDA sources with the flags that they are compiled with, and
# fails on a warning. ALL makes it part of the default build. OPTIONS go to warplint, which runs in
# the top source directory.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "warplint's CMake package needs CMake 3.20 or later")
endif()
find_program(WARPLINT_EXECUTABLE warplint HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

# Sets RESULT to the absolute paths of TARGET's CUDA sources, partly as generator expressions.
function(_warplint_cuda_sources target result)
  get_target_property(directory ${target} SOURCE_DIR)
  set(all "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
  set(cuda "$<FILTER:${all},INCLUDE,[.][cC][uU]$>")
  set(relative "$<FILTER:${cuda},EXCLUDE,^/>")
  set(sources
    "$<FILTER:${cuda},INCLUDE,^/>"
    "$<$<BOOL:${relative}>:${directory}/$<JOIN:${relative},$<SEMICOLON>${directory}/>>")

  get_target_property(listed ${target} SOURCES)
  string(GENEX_STRIP "${listed}" listed)
  foreach(source IN LISTS listed)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${directory}")
    get_source_file_property(language "${source}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(language STREQUAL "CUDA" AND NOT source MATCHES "[.][cC][uU]$")
      list(APPEND sources "${source}")
    endif()
  endforeach()
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

function(warplint_add_lint_target name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "" "TARGETS;OPTIONS")
  if(NOT ARG_TARGETS OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: warplint_add_lint_target(NAME [ALL] TARGETS target... [OPTIONS option...])")
  endif()

  set(sources "")
  foreach(target IN LISTS ARG_TARGETS)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "warplint_add_lint_target: there is no target '${target}'")
    endif()
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    _warplint_cuda_sources(${target} its_sources)
    list(APPEND sources "${its_sources}")
  endforeach()

  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  # With no path at all, warplint would check the whole directory instead.
  set(paths "$<FILTER:${sources},EXCLUDE,^$>")
  set(check "${WARPLINT_EXECUTABLE}" -p "${CMAKE_BINARY_DIR}" ${ARG_OPTIONS} "${paths}")
  set(complain "${CMAKE_COMMAND}" -E echo "warplint: nothing checked: no CUDA source in the targets")
  add_custom_target(${name} ${all}
    COMMAND "$<IF:$<BOOL:${paths}>,${check},${complain}>"
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Checking CUDA sources with warplint"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
endfunction()
