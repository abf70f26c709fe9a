# What cmake --install and CPack deliver: the program, its desktop entry, and the search library.
include(CMakePackageConfigHelpers)

set_target_properties(sphlab_public_search PROPERTIES EXPORT_NAME search)
install(TARGETS sphlab_public_search sphlab_search sphlab_core EXPORT sphlab)
install(DIRECTORY search/include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sphlab)
install(EXPORT sphlab NAMESPACE sphlab:: FILE sphlabTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(sphlabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES search/sphlabConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/sphlabConfigVersion.cmake
        DESTINATION ${package_folder})
if(NOT SPHLAB_PROGRAM)
  return()
endif()

set_target_properties(sphlab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS sphlab)
install(FILES ${PROJECT_SOURCE_DIR}/assets/desktop/sphlab.desktop
        DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/desktop/sphlab.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/sphlab)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The sphlab project")
set(CPACK_PACKAGE_DESCRIPTION "Stir the water, retune the hash while it runs, and compare frame times.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL and EGL load these while running, so the linker's list misses them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri, libegl-mesa0")
# SDL needs one of these for a message box.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xfonts-base | zenity")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libhwy-dev")
include(CPack)
