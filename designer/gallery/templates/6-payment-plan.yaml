name: Payment plan
description: Works out a debt month by month until it is paid, and stops if the payment is too small.
nodes:
  - id: start
    type: start
    name: Plan requested
    config:
      inputs:
        - {name: balance, type: number, label: Amount owed, required: true, default: 2400}
        - {name: payment, type: number, label: Monthly payment, required: true, default: 500}
        - {name: rate, type: number, label: Yearly interest in percent, default: 6}
  - id: too_small
    type: fail
    name: Payment too small
    config: {message: The monthly payment does not even cover the interest.}
  - id: months
    type: repeat
    name: Each month
    save_as: schedule
    config: {until: balance <= 0, collect: nodes.pay.output, max_passes: 600}
  - id: pay
    type: set
    name: Make a payment
    parent: months
    config:
      values:
        interest: ${round(balance * rate / 1200, 2)}
        paid: ${min(payment, balance + interest)}
        balance: ${balance + interest - paid}
  - id: done
    type: end
    name: Schedule
    config:
      output: {months: "${len(schedule)}", interest: "${total(schedule, row.interest)}", schedule: "${schedule}"}
edges:
  - {from: start, to: too_small, when: payment <= balance * rate / 1200, label: Less than the interest}
  - {from: start, to: months}
  - {from: months, to: done}
