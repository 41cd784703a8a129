name: Expense approval
description: Adds tax to a claim, then sends a large one to a manager and approves the rest.
nodes:
  - id: start
    type: start
    name: New claim
    position: {x: 240, y: 0}
    config:
      inputs:
        - {name: amount, type: number, label: Amount, required: true, default: 8200}
        - {name: purpose, type: text, label: Purpose, default: Trade fair travel}
  - id: tax
    type: set
    name: Add tax
    position: {x: 240, y: 140}
    config:
      values: {tax: "${round(amount * 0.2, 2)}", total: "${amount + tax}"}
  - id: manager
    type: set
    name: Send to a manager
    position: {x: 80, y: 340}
    config:
      values: {decision: A manager must approve it}
  - id: auto
    type: set
    name: Approve at once
    position: {x: 400, y: 340}
    config:
      values: {decision: Approved}
  - id: done
    type: end
    name: Done
    position: {x: 240, y: 500}
    config:
      output: {purpose: "${purpose}", total: "${total}", decision: "${decision}"}
edges:
  - {from: start, to: tax}
  - {from: tax, to: manager, when: amount > 5000}
  - {from: tax, to: auto}
  - {from: manager, to: done}
  - {from: auto, to: done}
notes:
  - id: try-it
    text: Press “Test run” and watch the path light up. Then try an amount under 5,000.
    position: {x: 580, y: 0}
