name: Stock reorder list
description: Goes through a stock list, keeps what is running low, and adds up the cost of reordering it.
nodes:
  - id: start
    type: start
    name: Stock counted
    config:
      inputs:
        - name: stock
          type: list
          label: Stock
          required: true
          default:
            - {product: Printer paper, count: 4, minimum: 10, price: 5.20}
            - {product: Envelopes, count: 300, minimum: 100, price: 0.08}
            - {product: Toner, count: 1, minimum: 3, price: 64.00}
  - id: products
    type: for_each
    name: For each product
    save_as: order
    config: {items: stock, collect: nodes.line.output}
  - id: low
    type: condition
    name: Running low?
    parent: products
    config: {expression: item.count < item.minimum}
  - id: line
    type: set
    name: Add it to the order
    parent: products
    config:
      values:
        product: ${item.product}
        quantity: ${item.minimum * 2 - item.count}
        cost: ${quantity * item.price}
  - id: done
    type: end
    name: Order
    config:
      output: {lines: "${order}", total: "${total(order, row.cost)}"}
edges:
  - {from: start, to: products}
  - {from: low, to: line, port: yes}
  - {from: products, to: done}
