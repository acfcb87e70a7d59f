jobs:
  - { run: magic.square, sweep: { order: 3..4 }, verify: magic.verify, save: "{order}.txt" }
  - { run: tiling.count, with: { region: 15x15, pieces: L3 } }
