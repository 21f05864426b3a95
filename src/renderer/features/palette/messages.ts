import { defineMessages } from '../../../core/messages/catalogue.ts'

export const messages = defineMessages(
  {
    palette: 'Command palette',
    placeholder: 'Search cards or type a command…',
    nothing: 'Nothing matches',
    cards: 'Cards',
    actions: 'Actions',
    navigation: 'Navigation',
    shortcuts: 'Keyboard shortcuts',
    onCard: 'On a card',
    choose: 'Choose',
    run: 'Open',
  },
  {
    palette: '命令面板',
    placeholder: '搜索卡片或输入命令…',
    nothing: '没有匹配项',
    cards: '卡片',
    actions: '操作',
    navigation: '导航',
    shortcuts: '键盘快捷键',
    onCard: '卡片操作',
    choose: '选择',
    run: '打开',
  },
)
