# An invented project. Times are in days before today; `due` is in days from today.
name: 拾光笔记
cards:
  - title: 支持中文全文搜索
    code: SEARCH
    tags: [搜索]
    priority: mid
    origin: 笔记多了以后根本找不到，搜“会议”搜不出“周会议程”。
    subtasks: [按双字切分建立索引, 高亮命中的词, 支持拼音首字母]
    files: [src/search/index.ts, src/search/tokenize.ts]
    ships:
      - on: 27
        writeup: |
          索引按**双字切分**，不依赖词典，新词也能搜到。

          - 一万篇笔记的查询在 30 毫秒以内
          - 输入 `hy` 可以找到“会议”
      - { on: 11, bug: 删除的笔记仍然出现在结果里, writeup: 移入回收站时同步更新索引，并在启动时清理遗留的条目。 }
  - { title: 离线编辑后自动同步, code: SYNC, tags: [同步], priority: critical, files: [src/sync/queue.ts], ships: [{ on: 24, writeup: 改动先写入本地队列，联网后按顺序上传；冲突时两个版本都保留。 }] }
  - { title: 深色模式, tags: [界面], files: [src/theme/tokens.css], ships: [{ on: 17, writeup: 默认跟随系统，图片和代码块也做了适配。 }] }
  - { title: 输入法选词时不再误提交, tags: [编辑器], files: [src/editor/keys.ts], ships: [{ on: 13, writeup: 组字过程中忽略回车和 Esc，所有输入框共用同一段逻辑。 }] }
  - { title: 粘贴图片时自动压缩, related: SYNC, tags: [编辑器], files: [src/editor/paste.ts, src/sync/queue.ts], ships: [{ on: 6, writeup: 长边超过 2400 像素时缩小，平均体积减少七成。 }] }
  - { title: 导出为 Markdown 文件夹, tags: [导出], files: [src/export/markdown.ts], ships: [{ on: 2, writeup: 每个笔记本一个文件夹，图片使用相对路径。 }] }
  - { title: 记住上次阅读的位置, tags: [界面], priority: low, files: [src/editor/scroll.ts], ships: [{ on: 0, writeup: 按段落记录位置，调整窗口大小后也不会跑偏。 }] }
  - { title: 给笔记本加密码, column: review, added: 3, tags: [安全], due: 3, subtasks: [本地派生密钥, 五分钟后自动锁定], files: [src/vault/lock.ts], comment: 忘记密码时的提示要写清楚。 }
  - { title: 手写笔记识别, column: ideas, added: 15 }
  - { title: 适配平板横屏, column: backlog, added: 12, tags: [界面], due: 14 }
agents:
  - client: claude
    jobs:
      - { title: 笔记之间的双向链接, tags: [编辑器], priority: mid, due: 2, origin: 想在一篇笔记里看到哪些笔记提到了它。, subtasks: [解析双方括号, 输入时补全标题, 显示反向链接, 改名时更新链接], files: [src/editor/links.ts, src/search/index.ts], writeup: 输入两个方括号即可链接，文末列出所有提到本篇的笔记。 }
      - { title: 每日回顾提醒, tags: [界面], subtasks: [挑选一年前的笔记, 设置提醒时间, 跳过加密的笔记本], files: [src/review/daily.ts], asks: { kind: question, message: 提醒默认开启还是关闭？ }, writeup: 每天挑出三篇旧笔记，提醒默认关闭。 }
