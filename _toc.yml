format: jb-book
root: chapters/index
parts:
  - caption: Start here
    chapters:
      - file: chapters/00-toolkit
      - file: chapters/notation
  - caption: Two classes
    chapters:
      - file: chapters/01-learning
      - file: chapters/02-perceptron
      - file: chapters/03-svm
      - file: chapters/04-logistic
      - file: chapters/05-losses-and-descent
  - caption: Many classes
    chapters:
      - file: chapters/06-softmax
      - file: chapters/07-images
      - file: chapters/lab-linear
  - caption: Generalisation
    chapters:
      - file: chapters/08-regression
      - file: chapters/09-cross-validation
  - caption: Networks
    chapters:
      - file: chapters/10-basis-functions
      - file: chapters/11-two-layer-nets
      - file: chapters/12-backprop
      - file: chapters/lab-network
      - file: chapters/lab-autograd
  - caption: Beyond the lectures
    chapters:
      - file: chapters/13-training
      - file: chapters/14-project
  - caption: Your turn
    chapters:
      - file: chapters/practice
      - file: chapters/playground
  - caption: Appendices
    chapters:
      - file: chapters/solutions
      - file: chapters/errata
      - file: chapters/glossary
      - file: chapters/lecture-map
      - file: chapters/references
      - file: chapters/lclib
