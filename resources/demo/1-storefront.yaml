# An invented project. Times are in days before today; `due` is in days from today.
name: storefront
cards:
  - title: Checkout, second version
    code: CHECKOUT
    column: backlog
    added: 41
    tags: [checkout]
    priority: mid
    due: 16
    origin: A third of the people who reach checkout leave before paying. Let's get that under a fifth.
    notes: |
      ## Goal
      One page, no account needed, and the total visible from the first step.

      | Step | Leave today | Target |
      |---|---|---|
      | Address | 14% | 8% |
      | Delivery | 9% | 5% |
      | Payment | 11% | 6% |
  - title: Keep the cart across devices
    code: CART
    parent: CHECKOUT
    tags: [cart]
    priority: mid
    origin: People fill the cart on the train and find it empty on their laptop.
    subtasks: [Store carts by customer, Merge the guest cart at sign-in, Expire carts after 30 days]
    files: [src/cart/store.ts, src/cart/merge.ts, migrations/014_carts.sql]
    ships:
      - on: 37
        writeup: |
          Carts now live in Postgres, keyed by customer. A guest's cart is **merged** into the saved one at sign-in.

          - Quantities of the same item are added together
          - A nightly job removes carts untouched for 30 days
      - on: 23
        bug: Signing in twice doubles every quantity
        writeup: |
          The merge ran at every sign-in because the guest cookie was never cleared. It is now cleared in the same transaction, and `mergeCarts` takes the larger quantity, so running it twice changes nothing:

          ```ts
          quantity: Math.max(saved.quantity, guest.quantity)
          ```
      - on: 1
        improve: Say which items were merged in
        writeup: After sign-in a note lists what came from the other device, with a button to undo the merge.
  - { title: Serve product photos as AVIF, tags: [perf], files: [src/media/picture.tsx], ships: [{ on: 35, writeup: "The product page dropped from 1.9 MB to 640 KB. Older browsers still get JPEG." }] }
  - { title: Show stock for each size, tags: [catalogue], files: [src/product/sizes.tsx], ships: [{ on: 33, writeup: "Sold-out sizes are struck through, and fewer than four left shows the number." }] }
  - { title: Check out as a guest, code: GUEST, milestone: Launch in Germany, parent: CHECKOUT, tags: [checkout], priority: critical, subtasks: [Orders without a customer, Offer an account after payment], files: [src/checkout/page.tsx, src/orders/create.ts], ships: [{ on: 30, writeup: "An email address is all that is needed. The account offer moved to the thank-you page." }] }
  - { title: Move sessions to signed cookies, tags: [infra], files: [src/auth/session.ts], ships: [{ on: 29, writeup: "One Redis call fewer on every page. Keys rotate monthly, and the previous key stays valid." }] }
  - title: Apply discount codes in the cart
    code: CODES
    related: CART
    tags: [cart]
    origin: Marketing wants to send codes with the spring newsletter.
    subtasks: [Percentage and fixed codes, Minimum order value, One use per customer]
    files: [src/cart/discounts.ts, src/cart/totals.ts]
    ships:
      - { on: 26, writeup: "Codes are checked on the server and shown as their own line above the total." }
      - { on: 16, bug: A fixed code can make the total negative, writeup: "A discount is now capped at the price of the goods. Delivery is never discounted." }
  - { title: Autocomplete the delivery address, parent: CHECKOUT, tags: [checkout], files: [src/checkout/address.tsx], ships: [{ on: 22, writeup: "Suggestions start after three characters. Typing it by hand still works when the lookup is down." }] }
  - { title: Forgive typos in search, code: SEARCH, tags: [search], priority: mid, files: [src/search/query.ts], ships: [{ on: 20, writeup: "Trigram matching catches one wrong letter. Searches with no result fell from 11% to 4%." }] }
  - { title: Write the refund runbook, tags: [docs], priority: low, files: [docs/refunds.md], ships: [{ on: 19, writeup: "Covers partial refunds, gift orders and what to do when the provider times out." }] }
  - { title: Round tax per line and not per order, tags: [cart], priority: critical, origin: Accounting found invoices that are off by a cent., files: [src/cart/totals.ts, src/orders/invoice.ts], ships: [{ on: 15, writeup: "Cart and invoice now share one function, so they cannot disagree." }] }
  - { title: Filter by colour and material, related: SEARCH, tags: [search], files: [src/search/query.ts, src/search/filters.tsx], ships: [{ on: 13, writeup: "Filters are kept in the address, so a filtered list can be shared." }] }
  - { title: Make the size picker work by keyboard, tags: [a11y], files: [src/product/sizes.tsx], ships: [{ on: 12, writeup: "It is a real radio group now, and a screen reader announces sold-out sizes." }] }
  - { title: Email when an item is back in stock, tags: [catalogue], files: [src/product/notify.ts], ships: [{ on: 9, writeup: "One email per request, sent in the order in which people asked." }] }
  - title: Show the delivery date before payment
    parent: CHECKOUT
    tags: [checkout]
    files: [src/checkout/page.tsx, src/checkout/delivery.ts]
    ships:
      - { on: 8, writeup: "The date comes from the carrier's cut-off time and the warehouse calendar." }
      - { on: 4, bug: Orders on Friday night promise Saturday, writeup: "The cut-off was compared in UTC. It now uses the warehouse's time zone." }
  - { title: Cache category pages at the edge, tags: [perf], files: [src/catalogue/cache.ts], ships: [{ on: 6, writeup: "First byte went from 420 ms to 45 ms. A price change clears only its own categories." }] }
  - { title: Split the checkout bundle, tags: [perf], files: [src/checkout/page.tsx], ships: [{ on: 5, writeup: "The payment form loads when it is first needed, which saves 180 KB up front." }] }
  - { title: Add order tracking for guests, related: GUEST, tags: [orders], files: [src/orders/track.tsx], ships: [{ on: 2, writeup: "The confirmation email links to a signed page that needs no sign-in." }] }
  - { title: Stop the header jumping as fonts load, tags: [ui], priority: low, files: [src/layout/fonts.css], ships: [{ on: 1, writeup: "The fallback font now has matching metrics. Layout shift is 0.01, from 0.18." }] }
  - { title: Keep the basket open after adding an item, tags: [cart], files: [src/cart/drawer.tsx], ships: [{ on: 0, writeup: "The drawer stays until it is dismissed, and focus returns to the button." }] }
  - { title: Retry failed confirmation emails, tags: [orders], priority: mid, files: [src/orders/create.ts, src/mail/queue.ts], ships: [{ on: 0, writeup: "Mail goes through the job queue with five tries. The 14 that were lost have been sent." }] }
  - title: Save cards for the next order
    column: review
    added: 3
    parent: CHECKOUT
    tags: [checkout]
    priority: mid
    due: 2
    subtasks: [Store the provider's token, Choose a saved card, Remove a card in the account]
    files: [src/checkout/payment.tsx, src/account/cards.tsx]
    notes: Only the provider's token and the last four digits are stored. The box is **not** ticked by default.
    comment: Please check what happens with an expired card.
  - { title: Redesign the empty search page, column: review, added: 2, related: SEARCH, tags: [search, ui], subtasks: [Suggest other spellings, Show popular categories], files: [src/search/empty.tsx] }
  - { title: Offer pickup points, code: PICKUP, milestone: Launch in Germany, column: blocked, added: 11, tags: [checkout], due: 9, notes: Waiting for the carrier to give us a test account. }
  - { title: Gift cards are charged twice after a timeout, column: super-urgent, added: 0, tags: [bug, checkout], priority: critical, due: 1, origin: Two customers wrote in this morning about a balance that dropped twice. }
  - { title: Translate the shop into German, code: GERMAN, milestone: Launch in Germany, column: backlog, added: 18, tags: [i18n], due: 24 }
  - { title: Charge VAT by delivery country, code: VAT, milestone: Launch in Germany, after: [GUEST], column: task, added: 9, tags: [checkout] }
  - { title: Send invoices in German, code: INVOICE, milestone: Launch in Germany, after: [GERMAN, GUEST], column: backlog, added: 6, tags: [i18n] }
  - { title: Open the shop to German addresses, milestone: Launch in Germany, after: [VAT, INVOICE, PICKUP], column: backlog, added: 4, due: 30 }
  - { title: Replace the carousel with a grid, column: backlog, added: 27, tags: [ui], priority: low }
  - { title: Let people share a wish list, column: ideas, added: 14 }
  - { title: Recommend a size from past orders, column: ideas, added: 7, tags: [catalogue] }
  - { title: "Prices are whole cents, never floats", column: notes, added: 39, notes: "Use `Money` from `src/money.ts` everywhere, and format only in the view." }
agents:
  - client: claude
    jobs:
      - { title: Pay with Apple Pay and Google Pay, tags: [checkout], priority: mid, due: 3, origin: Most of our visitors are on phones. Let them pay without typing a card number., subtasks: [Verify the shop's domain, Add the wallet button, Take the address from the wallet, Test a declined payment], files: [src/checkout/payment.tsx, src/checkout/wallet.ts], writeup: "Both wallets work from the cart and from checkout, and fill in the address." }
      - { title: Let customers cancel within an hour, tags: [orders], due: 5, subtasks: [Hold new orders for an hour, Add the cancel button, Refund at once], files: [src/orders/create.ts, src/orders/cancel.ts], asks: { kind: permission, message: "Run: npm run db:migrate" }, writeup: "An order can be cancelled until the warehouse takes it, and is refunded at once." }
      - { title: Show recently viewed products, tags: [catalogue], priority: low, subtasks: [Remember the last twelve, Add the row to the home page, Leave out sold-out items], files: [src/product/recent.tsx], writeup: "The list stays in the browser, so nothing is tracked on the server." }
  - client: codex
    dispatchedTo: codex
    jobs:
      - { title: Speed up the order history page, tags: [perf], origin: It takes four seconds for anyone with more than fifty orders., subtasks: [Find the slow query, Index orders by customer, Load twenty at a time], files: [src/orders/history.ts, migrations/021_order_index.sql], asks: { kind: permission, message: "Run: psql -f migrations/021_order_index.sql" }, writeup: "One query in place of one per order. The page loads in 120 ms, from 4 s." }
      - { title: Cover checkout with browser tests, tags: [tests], priority: mid, subtasks: [Guest order, Signed-in order, Declined card, Discount code], files: [e2e/checkout.spec.ts], writeup: "Four journeys run on every pull request, in under a minute." }
runs:
  - title: Redesign the empty search page
    client: codex
    minutes: 7
    tokens: 84200
    log: |
      Reading src/search/empty.tsx, src/search/query.ts
      The trigram index already ranks near spellings, so the page can ask it for three.
        Edit src/search/empty.tsx
      The empty page now offers other spellings, and the popular categories below them.
    checks: [{ command: npm test, seconds: 21, output: "Test Files  38 passed (38)\n     Tests  412 passed (412)" }]
    patch: |
      diff --git a/src/search/empty.tsx b/src/search/empty.tsx
      --- a/src/search/empty.tsx
      +++ b/src/search/empty.tsx
      @@ -3,3 +3,10 @@
       export function EmptySearch({ query }: Props) {
      -  return <p>No results.</p>
      +  const spellings = useSpellings(query, { limit: 3 })
      +  return (
      +    <section>
      +      <h2>Nothing for “{query}”</h2>
      +      <Suggestions words={spellings} />
      +      <PopularCategories />
      +    </section>
      +  )
       }
  - title: Save cards for the next order
    client: claude
    minutes: 18
    tokens: 231000
    log: |
      Reading src/checkout/payment.tsx, src/orders/create.ts
      Only the provider's token and the last four digits need storing.
        Edit src/orders/create.ts
        Write migrations/020_saved_cards.sql
      npm test failed: a guest's order tried to save a card.
        Edit src/orders/create.ts
      Cards are saved only for a signed-in customer who asks for it.
    checks:
      - { command: npm run typecheck, seconds: 9, output: No errors. }
      - { command: npm test, seconds: 23, output: "Test Files  39 passed (39)\n     Tests  418 passed (418)" }
    patch: |
      diff --git a/migrations/020_saved_cards.sql b/migrations/020_saved_cards.sql
      new file mode 100644
      --- /dev/null
      +++ b/migrations/020_saved_cards.sql
      @@ -0,0 +1,5 @@
      +create table saved_cards (
      +  customer_id bigint not null references customers on delete cascade,
      +  token text primary key,
      +  last_four char(4) not null
      +);
      diff --git a/src/orders/create.ts b/src/orders/create.ts
      --- a/src/orders/create.ts
      +++ b/src/orders/create.ts
      @@ -41,3 +41,6 @@ export async function createOrder(cart: Cart, payment: Payment) {
         const total = totalOf(cart)
      -  const charge = await provider.charge(payment.nonce, total)
      +  const charge = await provider.charge(payment.token ?? payment.nonce, total)
      +  if (cart.customer && payment.remember) {
      +    await saveCard(cart.customer, charge.token, charge.lastFour)
      +  }
         return orders.insert({ cart, charge })
