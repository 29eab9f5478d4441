format: jb-book
root: book/index
parts:
  - caption: First classifiers
    numbered: true
    chapters:
      - file: book/first-classifiers/problem
      - file: book/first-classifiers/perceptron
      - file: book/first-classifiers/logistic
      - file: book/first-classifiers/softmax
      - file: book/first-classifiers/network
  - caption: How training works
    numbered: true
    chapters:
      - file: book/training/hidden-layers
      - file: book/training/backpropagation
      - file: book/training/optimizers
      - file: book/training/frameworks
      - file: book/training/speed
  - caption: Trusting a classifier
    numbered: true
    chapters:
      - file: book/trust/generalization
      - file: book/trust/evaluation
      - file: book/trust/calibration
      - file: book/trust/debugging
  - caption: Real data
    numbered: true
    chapters:
      - file: book/real-data/digits
      - file: book/real-data/your-data
  - caption: More classifiers
    numbered: true
    chapters:
      - file: book/more-classifiers/margins
      - file: book/more-classifiers/trees
      - file: book/more-classifiers/convolutions
      - file: book/more-classifiers/text
  - chapters:
      - file: book/more-classifiers/choosing
  - caption: Beyond classes
    numbered: true
    chapters:
      - file: book/beyond-classes/regression
      - file: book/beyond-classes/clustering
  - caption: Appendices
    chapters:
      - file: book/playground
      - file: book/progress
      - file: book/appendix/running
      - file: book/appendix/notation
      - file: book/appendix/maths
      - file: book/appendix/glossary
      - file: book/appendix/api
      - file: book/appendix/instructors
      - file: book/appendix/bibliography
