name: Order sync
description: Every 15 minutes, posts each new order from the shop to the books once, carries on past a bad one, and mails a summary.
settings:
  schedule: "*/15 * * * *"
  # One run must not move the bookmark past an order that another is still posting.
  concurrency: 1
  max_steps: 2000000
nodes:
  - {id: start, type: start, name: On a schedule}
  - id: bookmark
    type: recall
    name: Where did we stop?
    save_as: last_id
    config: {name: Last order posted, otherwise: 0}
  - id: counters
    type: set
    name: Start counting
    config:
      values: {posted_count: 0, failed_count: 0, failures: []}
  - id: batches
    type: repeat
    name: Batch by batch
    config: {until: caught_up, max_passes: 2000}
  - id: fetch
    type: http
    name: Fetch 250 orders
    parent: batches
    retry: {waits: [5, 30, 120]}
    config:
      url: https://shop.example/orders
      query: {since_id: "${last_id}", limit: 250}
  - id: each_order
    type: for_each
    name: Each order
    parent: batches
    config: {items: nodes.fetch.output.body.orders, collect: item.id, on_failure: continue, concurrency: 20}
  - id: only_once
    type: once
    name: Not posted yet?
    parent: each_order
    config: {name: Posted orders, key: "${item.id}"}
  - id: post_order
    type: http
    name: Post it to the books
    parent: each_order
    retry: {attempts: 3, wait: 5}
    config:
      method: POST
      url: https://books.example/invoices
      headers: {Idempotency-Key: "shop-${item.id}"}
      body: "${item}"
  - id: tally
    type: set
    name: Add up the batch
    parent: batches
    config:
      values:
        caught_up: ${not any(nodes.fetch.output.body.orders, row.id > last_id)}
        last_id: ${max(last_id, map(nodes.fetch.output.body.orders, row.id))}
        posted_count: ${posted_count + len(nodes.each_order.output)}
        failed_count: ${failed_count + len(nodes.each_order.failed)}
        failures: ${first(failures + map(nodes.each_order.failed, concat(row.item.id, " – ", row.error.message)), 20)}
  - id: move_on
    type: remember
    name: Move the bookmark
    parent: batches
    config: {name: Last order posted, value: "${last_id}", how: highest}
  - id: try_later
    type: set
    name: Leave the bookmark
    parent: batches
  - id: mail_summary
    type: email
    name: Mail a summary
    retry: {attempts: 3, wait: 60}
    config:
      credential: Mail
      to: accounts@example.com
      subject: "Orders: ${posted_count} posted, ${failed_count} failed"
      text: "${posted_count} orders were posted. ${failed_count} failed. Those that the books refused are tried again next time. After a server error, check the books and retry this run.\n\n${join(failures, \"\\n\")}"
  - id: done
    type: end
    name: Done
    config:
      output: {posted_count: "${posted_count}", failed_count: "${failed_count}"}
edges:
  - {from: start, to: bookmark}
  - {from: bookmark, to: counters}
  - {from: counters, to: batches}
  - {from: fetch, to: each_order}
  - {from: only_once, to: post_order, port: new}
  - {from: each_order, to: tally}
  - {from: tally, to: try_later, when: failed_count > 0}
  - {from: tally, to: move_on}
  - {from: batches, to: mail_summary, when: posted_count > 0 || failed_count > 0}
  - {from: batches, to: done}
  - {from: mail_summary, to: done}
notes:
  - id: set-up
    text: Give the two web requests your own addresses and credentials, and the email your mail server. Then publish, and switch on the schedule under Triggers.
    position: {x: 700, y: 0}
