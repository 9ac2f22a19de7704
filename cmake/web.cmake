# Builds the web app with Vite, and sets web_resources to its files, for threadsift_resources.
set(build_web ON)
if(DEFINED ENV{THREADSIFT_WEB})
  set(build_web $ENV{THREADSIFT_WEB})
endif()
option(THREADSIFT_WEB "Build the web app into the program; without it, `serve` offers only the JSON API" ${build_web})

set(web ${PROJECT_SOURCE_DIR}/web)
set(web_packages ${web}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${web_packages} COMMAND npm ci --silent DEPENDS ${web}/package-lock.json
                   WORKING_DIRECTORY ${web} COMMENT "Installing the web app's packages")
add_custom_target(web_packages DEPENDS ${web_packages})

if(THREADSIFT_WEB)
  set(names app.css app.js icon.svg index.html licenses.txt)
  list(TRANSFORM names PREPEND ${PROJECT_BINARY_DIR}/web/ OUTPUT_VARIABLE built)
  list(TRANSFORM names REPLACE "^(.+)$" "web/\\1=${PROJECT_BINARY_DIR}/web/\\1" OUTPUT_VARIABLE web_resources)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/src/* ${web}/public/*)
  add_custom_command(OUTPUT ${built} COMMAND npm run --silent build -- --outDir ${PROJECT_BINARY_DIR}/web
                     DEPENDS web_packages ${web_packages} ${sources} ${web}/index.html ${web}/vite.config.ts
                     WORKING_DIRECTORY ${web} COMMENT "Building the web app")
endif()
