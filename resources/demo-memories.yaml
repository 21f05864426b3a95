# Invented memories for each demo project, by topic. The first of a topic is the one that the others link to.
# Each is [name, type, description, text]. Finished cards add memories of their own, under the topic of their tag.
storefront:
  cart:
    - [
        money-is-cents,
        feedback,
        "Prices are whole cents, never floats",
        "Use `Money` from `src/money.ts`, and format only in the view.\n\n**Why:** a float once made an invoice differ from its cart.\n\n**How to apply:** round once for each line; see [[tax-rules]].",
      ]
    - [
        tax-rules,
        project,
        "Tax follows the delivery address",
        "Until an address is known, the cart shows the shop's own rate and says so. Gift cards carry none: [[gift-cards]].",
      ]
    - [
        discount-order,
        project,
        "Discounts apply before tax and after bundles",
        "Only one code counts. The better one wins, and the cart says which. See [[tax-rules]].",
      ]
    - [
        cart-merging,
        project,
        "Signing in merges two carts",
        "The larger quantity wins. Nothing is ever removed without a message.",
      ]
    - [
        gift-cards,
        project,
        "A gift card is a payment, not a discount",
        "It is charged last, under the same key as the card. See [[idempotent-payments]] and [[gift-card-expiry]].",
      ]
  checkout:
    - [
        idempotent-payments,
        feedback,
        "Every payment call carries an idempotency key",
        "The key is the order's id and the attempt.\n\n**Why:** the provider retries after a timeout.",
      ]
    - [
        test-cards,
        reference,
        "Which test card fails in which way",
        "| Ends in | Result |\n|---|---|\n| 0002 | declined |\n| 3220 | asks for a code |\n| 4242 | succeeds |",
      ]
    - [
        webhook-order,
        project,
        "Payment webhooks arrive in any order",
        "Fetch the payment again, and never trust the event's own state. See [[order-states]].",
      ]
    - [
        address-formats,
        reference,
        "Not every country has a postcode",
        "Take the required fields from the country table, and never from the form.",
      ]
    - [
        old-checkout,
        project,
        "The first checkout is still behind a flag",
        "It was kept for the launch week, and can go. See [[feature-flags]].",
      ]
  orders:
    - [
        order-states,
        project,
        "The states of an order, and who may change them",
        "Placed, held, picked, sent. Only the warehouse moves an order past held.",
      ]
    - [
        mail-queue,
        project,
        "Mail goes through the job queue",
        "Never send it during a request. Each job is tried five times.",
      ]
    - [mail-queue-notes, project, "Sending mail", "Never send it during a request. Each job is tried five times."]
    - [
        refund-limits,
        reference,
        "Refunds over 500 need a second person",
        "The admin page asks by itself. Amounts are in cents: [[money-is-cents]].",
      ]
  perf:
    - [
        page-budget,
        feedback,
        "A page may load 170 KB of script",
        "The build fails above that. Split the bundle before asking for more.",
      ]
    - [
        edge-cache-keys,
        project,
        "Cache keys hold the country and nothing personal",
        "A cookie in the key would make every page a miss.",
      ]
    - [
        measure-first,
        feedback,
        "Show a profile before optimising",
        "Use the slow phone preset, and the median of five runs.",
      ]
  search:
    - [
        search-index,
        project,
        "The search index is rebuilt each night",
        "Price and stock are patched in between. See [[synonym-list]].",
      ]
    - [
        filters-in-address,
        feedback,
        "Filters live in the address",
        "People share filtered lists, and the back button must work.",
      ]
  ui:
    - [design-tokens, reference, "Colours and spacing come from tokens", "No literal colour belongs in a component."]
    - [
        keyboard-first,
        feedback,
        "Everything works by keyboard",
        "Use the native control before building one. Focus returns to where it came from.",
      ]
    - [plain-wording, user, "Prefers short, plain sentences", "No exclamation marks, and British spelling in the shop."]
  infra:
    - [
        small-commits,
        feedback,
        "One change to a commit, with its test",
        "Run the checks first:\n\n```sh\nif [[ -f .env.test ]]; then pnpm test; fi\n```\n\nSee [[use-pnpm]].",
      ]
    - [use-pnpm, feedback, "Use pnpm, never npm", "A second lock file broke the deploy twice."]
    - [feature-flags, project, "Flags are removed within a month", "Each has an owner and a date in `flags.ts`."]
    - [
        no-friday-deploys,
        user,
        "Does not deploy on Friday afternoons",
        "The weekend is when most orders come. See [[rollback-steps]].",
      ]
    - [staging-data, reference, "Staging has invented customers only", "It is seeded again each Monday."]
  alone:
    - [editor-setup, user, "Works in a terminal editor", "Give paths as `file:line`."]
    - [summer-sale-plan, project, "Banners for the summer sale", "The sale is over, and the banners are gone."]
trailhead-api:
  api:
    - [
        never-break-clients,
        feedback,
        "Old phone apps stay in use for years",
        "Add fields, and never rename one. See [[error-shape]].",
      ]
    - [
        error-shape,
        reference,
        "Every error has a code and a message",
        "Clients branch on the code. The message may change.",
      ]
    - [metres-and-seconds, project, "The API speaks metres and seconds", "Apps convert for display."]
    - [
        table-tests,
        user,
        "Likes table-driven tests",
        "One row for each case, named after what it shows. As in the shop: [[small-commits]].",
      ]
  import:
    - [
        longitude-first,
        feedback,
        "Coordinates are longitude, then latitude",
        "GPX has them the other way round. Swap once, in the importer.",
      ]
    - [
        gpx-quirks,
        reference,
        "What watches get wrong in GPX files",
        "Some repeat a timestamp, and some log zero for a lost signal.",
      ]
    - [
        terrain-tiles,
        project,
        "Heights come from 30 m terrain tiles",
        "They are in [[metres-and-seconds]], and cached on disk.",
      ]
  privacy:
    - [no-positions-in-logs, feedback, "Never log a position", "Log the route's id. A start point is somebody's home."]
    - [
        deletion-deadline,
        project,
        "Deleted accounts are gone in 30 days",
        "That includes backups: [[backup-schedule]].",
      ]
  infra:
    - [
        migrations-in-two-steps,
        feedback,
        "Add first, and remove in the next release",
        "Two versions run side by side during a deploy. See [[never-break-clients]].",
      ]
    - [
        backup-schedule,
        reference,
        "Backups run at 02:00 and are kept 28 days",
        "A weekly job proves that they restore.",
      ]
    - [small-commits, feedback, "Keep migrations in commits of their own", "They are reviewed apart from the code."]
  alone:
    - [old-tile-server, reference, "Address of the former tile server", "It was switched off in the spring."]
拾光笔记:
  编辑器:
    - [
        输入法优先,
        feedback,
        所有快捷键都要先判断输入法状态,
        "组字时不响应回车和 Esc。\n\n**原因：** 选词时曾经误提交。",
      ]
    - [撤销栈, project, 一次粘贴只算一步撤销, 图片压缩完成后不再产生新的一步。]
    - [中英文间距, user, 中英文之间留一个空格, 只调整显示，不改动用户的原文。]
  同步:
    - [本地优先, project, 先写本地，再上传, "任何操作都不等待网络。参见 [[冲突处理]]。"]
    - [冲突处理, feedback, 冲突时两个版本都保留, 宁可多一份副本，也不丢一个字。]
    - [密钥不出设备, project, 密钥只在本地派生, "服务器只保存密文。参见 [[找回密码]]。"]
  界面:
    - [安静的界面, user, 不喜欢弹窗和红点, 提醒默认关闭，文案尽量简短。]
    - [字体回退, reference, 各平台的中文字体顺序, 先用系统字体，不打包字体文件。]
