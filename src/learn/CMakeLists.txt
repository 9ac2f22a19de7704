threadsift_library(lbfgs_LIBRARY lbfgs)
threadsift_library(lightgbm_LIBRARY _lightgbm)
threadsift_layer(learn USES core LIBRARIES ${lbfgs_LIBRARY} ${lightgbm_LIBRARY})
