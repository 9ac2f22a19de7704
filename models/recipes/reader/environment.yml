# For fitting the reader only. Nothing here is needed to build or run threadsift.
name: threadsift-recipes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - safetensors
  - scikit-learn>=1.8
  - transformers=5.17
