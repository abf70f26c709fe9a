# Programs that the tests start. ./run test gets them where the system has none and apt cannot.
name: sphlab-tests
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ffmpeg
  - xdotool
