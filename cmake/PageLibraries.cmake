# This gathers the Workshop's libraries from node_modules into page-libraries/, beside the program, each with a
# compressed copy. Without them the program still builds, and the Workshop has a plain editor and no Python.

block()
  set(modules ${PROJECT_SOURCE_DIR}/node_modules)
  file(GLOB fetched CONFIGURE_DEPENDS ${modules}/pyodide/package.json)
  if(NOT fetched)
    message(WARNING "The Workshop will have no Python. Run scripts/install-page-tools, and build again.")
    return()
  endif()

  set(folder ${PROJECT_BINARY_DIR}/page-libraries)
  file(GLOB entries CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/exhibition/web/libraries/*.js)
  set(pyodide pyodide.mjs pyodide.asm.js pyodide.asm.wasm pyodide-lock.json python_stdlib.zip)
  list(TRANSFORM pyodide PREPEND ${modules}/pyodide/)
  add_custom_command(OUTPUT ${folder}/codemirror.js.gz
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${modules}/.bin/esbuild ${entries} --bundle --minify --format=esm --log-level=error --outdir=${folder}
    COMMAND install --mode=644 ${pyodide} ${folder}
    COMMAND gzip --keep --no-name --recursive ${folder}
    DEPENDS ${entries} ${fetched} ${PROJECT_SOURCE_DIR}/package-lock.json
    COMMENT "Gathering the Workshop's libraries" VERBATIM)
  add_custom_target(ttt_page_libraries DEPENDS ${folder}/codemirror.js.gz)
  add_dependencies(ttt ttt_page_libraries)

  install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/ttt)
  set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
  install(FILES packaging/page-libraries.txt DESTINATION ${licences})
  install(FILES ${modules}/codemirror/LICENSE DESTINATION ${licences} RENAME codemirror.txt)
  install(FILES ${modules}/fflate/LICENSE DESTINATION ${licences} RENAME fflate.txt)
endblock()
