name: New hire onboarding
description: Plans equipment, accounts and the first review at the same time, and gathers them in one checklist.
nodes:
  - id: start
    type: start
    name: Offer accepted
    config:
      inputs:
        - {name: person, type: text, label: Name, required: true, default: Ada Example}
        - {name: first_day, type: date, label: First day, required: true, default: 2030-03-04}
        - {name: remote, type: boolean, label: Works from home, default: true}
  - id: laptop
    type: set
    name: Plan the laptop
    config:
      values: {order_laptop_by: "${add_workdays(first_day, if(remote, -10, -5))}"}
  - id: accounts
    type: set
    name: Plan the accounts
    config:
      values: {open_accounts_by: "${add_workdays(first_day, -2)}"}
  - id: review
    type: set
    name: Plan the first review
    config:
      values: {review_on: '${date_add(first_day, 3, "months")}'}
  - id: done
    type: end
    name: Checklist
    join: all
    config:
      output:
        person: ${person}
        order_laptop_by: ${order_laptop_by}
        open_accounts_by: ${open_accounts_by}
        review_on: ${review_on}
edges:
  - {from: start, to: laptop}
  - {from: start, to: accounts}
  - {from: start, to: review}
  - {from: laptop, to: done}
  - {from: accounts, to: done}
  - {from: review, to: done}
