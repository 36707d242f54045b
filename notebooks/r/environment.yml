# R and JupyterLab for companion.ipynb. In this folder:
#   conda env create -f environment.yml
#   conda activate evalcourse-r
#   jupyter lab companion.ipynb
# R is pinned to the versions that made the stored outputs. conda writes R's 1.1-1.1 as 1.1_1.1.
name: evalcourse-r
channels:
  - conda-forge
  - nodefaults
dependencies:
  - jupyterlab>=4.4
  - r-base=4.5.3
  - r-binom=1.1_1.1
  - r-caret=7.0_1
  - r-irkernel=1.3.2
  - r-knitr
  - r-proc=1.19.1
  - r-rocr=1.0_12
