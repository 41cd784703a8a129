name: Refund request
description: Checks a request against the 30-day return policy, and refunds it, reviews it or declines it.
nodes:
  - id: start
    type: start
    name: Refund requested
    config:
      inputs:
        - {name: amount, type: number, label: Amount, required: true, default: 129.90}
        - {name: days, type: number, label: Days since delivery, required: true, default: 12}
        - {name: damaged, type: boolean, label: Arrived damaged, default: true}
  - id: in_time
    type: condition
    name: Within 30 days?
    config: {expression: days <= 30}
  - id: fee
    type: set
    name: Take off the restocking fee
    config:
      values: {fee: "${if(damaged, 0, round(amount * 0.1, 2))}", refund: "${amount - fee}"}
  - id: review
    type: end
    name: Pass to a person
    config:
      output: {decision: Needs a review, refund: "${refund}"}
  - id: refunded
    type: end
    name: Refund
    config:
      output: {decision: Refunded, refund: "${refund}"}
  - id: declined
    type: end
    name: Decline
    config:
      output: {decision: Too late to return, refund: 0}
edges:
  - {from: start, to: in_time}
  - {from: in_time, to: fee, port: yes}
  - {from: in_time, to: declined, port: no}
  - {from: fee, to: review, when: refund > 500 && days > 14}
  - {from: fee, to: refunded}
