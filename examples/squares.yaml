# loshu batch examples/squares.yaml --out squares
name: squares
jobs:
  - run: magic.square
    sweep: { order: 3..100 }
    verify: magic.verify
    save: "{order}.txt"
