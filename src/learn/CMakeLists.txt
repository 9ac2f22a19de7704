threadsift_library(hwy_LIBRARY hwy)
threadsift_library(lbfgs_LIBRARY lbfgs)
threadsift_library(lightgbm_LIBRARY _lightgbm)
threadsift_layer(learn USES core LIBRARIES ${hwy_LIBRARY} ${lbfgs_LIBRARY} ${lightgbm_LIBRARY})

# Each includes itself, once for each instruction set. The other sets would add build time and no speed.
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE2|HWY_NEON|HWY_NEON_WITHOUT_AES|HWY_EMU128)")
