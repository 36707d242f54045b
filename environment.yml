# The conda way in: conda env create -f environment.yml
# conda-forge lags behind the pins in requirements.txt, so these are ranges.
name: evalcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.16
  - babel>=2.17
  - beautifulsoup4>=4.13
  - hypothesis
  - ipywidgets>=8.1,<9
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10,<3.13
  - nbval>=0.11
  - numpy>=2.2,<3
  - openpyxl
  - pandas>=2.3,<4
  - pytest>=9
  - pytest-xdist
  - scikit-learn>=1.8,<2
  - scipy>=1.15,<2
  - seaborn>=0.13.2
  - statsmodels>=0.14.5,<0.16
  - tqdm>=4.67
  - pip
  - pip:
      - -e .
