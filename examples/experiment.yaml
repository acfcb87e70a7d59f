# loshu batch examples/experiment.yaml --out experiment
name: a little of everything
seed: 1
load: [puzzles/queens.lua]
jobs:
  - run: magic.square
    sweep: { order: 3..20, method: [axial, pandiagonal] }
    skip: unavailable
    verify: [magic.verify, centre.lua]
    save: "{method}/{order}.svg"
  - run: tiling.count
    sweep: { n: 3..15:3 }
    with: { region: "{n}x{n}", pieces: L3 }
  - run: tiling.count
    with: { region: 6x10, pieces: pentominoes }
    split: 8
    expect: 9356
  - run: queens.count
    cases:
      - { n: 8, expect: 92 }
      - { n: 10, expect: 724 }
  - run: sudoku.generate
    sweep: { difficulty: [easy, hard] }
    with: { count: 6, symmetry: rotate180 }
    verify: sudoku.verify
    save: "sudoku-{difficulty}.html"
