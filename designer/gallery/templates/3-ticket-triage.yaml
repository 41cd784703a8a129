name: Support ticket triage
description: Gives each ticket a priority and a time to reply by, from how many it affects and who asks.
nodes:
  - id: start
    type: start
    name: New ticket
    config:
      inputs:
        - {name: subject, type: text, label: Subject, required: true, default: Invoices will not download}
        - {name: affected, type: number, label: People affected, required: true, default: 8}
        - {name: contract, type: boolean, label: Has a support contract, default: true}
  - id: urgent
    type: set
    name: Page whoever is on call
    config:
      values: {priority: Urgent, hours: 1}
  - id: high
    type: set
    name: Put it first in line
    config:
      values: {priority: High, hours: 4}
  - id: normal
    type: set
    name: Add it to the queue
    config:
      values: {priority: Normal, hours: 24}
  - id: deadline
    type: set
    name: Set the deadline
    config:
      values: {reply_by: '${date_add(now(), hours, "hours")}'}
  - id: done
    type: end
    name: Done
    config:
      output: {subject: "${subject}", priority: "${priority}", reply_by: "${reply_by}"}
edges:
  - {from: start, to: urgent, when: affected >= 50}
  - {from: start, to: high, when: contract == true}
  - {from: start, to: normal}
  - {from: urgent, to: deadline}
  - {from: high, to: deadline}
  - {from: normal, to: deadline}
  - {from: deadline, to: done}
