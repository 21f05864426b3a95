/**
 * Words that people use for one another when they talk about software, one group to a line. A hyphen joins the words
 * of a phrase. Regular endings need no entry, since the words are stemmed. Nothing here is particular to a project.
 */
export const THESAURUS = `
add create new introduce make 添加 新增 创建
remove delete drop erase wipe discard rid 删除 移除
change modify edit update alter 修改 更新 编辑
fix repair resolve correct mend solve patch 修复 解决
replace swap substitute switch migrate 替换 迁移
move relocate transfer extract 移动
copy duplicate clone 复制
duplicate twice double dupe redundant repeated 重复
deduplicate dedupe consolidate unify centralize merge combine 合并
split separate divide break-up break-down extract 拆分
refactor restructure reorganize rework rewrite cleanup 重构
cleanup clean-up tidy prune purge trim 清理
rename name-change 重命名
show display render print view appear visible 显示
hide hidden conceal invisible collapse 隐藏
find search lookup look-up locate query discover 搜索 查找
filter narrow 筛选 过滤
sort order rank arrange reorder 排序
choose select pick 选择
save store persist write keep 保存 存储
load read fetch retrieve 加载 读取
send post submit deliver 发送 提交
start begin launch startup boot run 启动
stop halt quit exit terminate kill shutdown 停止 退出
restart reboot relaunch 重启
cancel abort interrupt 取消
finish complete done close 完成
undo revert rollback roll-back restore 撤销 回滚
restore recover resurrect bring-back 恢复
retry reattempt try-again 重试
refresh reload update 刷新
enable turn-on activate switch-on opt-in 启用
disable turn-off deactivate switch-off opt-out 禁用
allow permit let support 允许 支持
prevent avoid block stop guard 防止 阻止
reject refuse deny decline 拒绝
skip ignore omit exclude bypass 跳过 忽略
check verify validate ensure confirm 检查 验证 校验
detect notice recognize identify 检测
investigate research explore evaluate spike look-into 调研
review audit inspect 审查
decide decision choose ruling 决定
plan design proposal spec 设计 方案
convert transform translate turn-into 转换
compare diff comparison 比较
calculate compute count 计算
generate produce build 生成
install setup set-up 安装
init initialize initialise setup bootstrap 初始化
upgrade bump update 升级
release publish ship deploy rollout 发布 部署
build compile bundle 构建 编译
package bundle embed vendor 打包
overwrite replace clobber override 覆盖
append add-to 追加
truncate cut-off shorten clip trim 截断
notify notification alert warn tell announce 通知 提醒
warn warning complain complaint 警告
suggest suggestion recommend hint tip 建议 提示
ask prompt question wizard 询问
expose provide offer surface
watch monitor observe listen 监控 监听
sync synchronize synchronise replicate 同步
import ingest 导入
export dump 导出
upload attach attachment 上传 附件
download fetch 下载
parse parser decode deserialize 解析
encrypt encryption cipher 加密
compress zip gzip compact 压缩
schedule cron periodic timer recurring 定时
automatic automatically auto automate 自动
manual manually by-hand 手动
bug defect fault problem glitch regression 缺陷 问题
error failure fail exception 错误 失败 报错
break broke broken fail 损坏
crash panic segfault die 崩溃
hang hung freeze froze frozen stuck stall unresponsive deadlock 卡死 卡住
slow sluggish lag latency performance delay 缓慢 延迟
fast quick speed speed-up performance optimize perf accelerate 性能 优化 加速
timeout time-out deadline 超时
flaky intermittent unreliable unstable sporadic
race concurrent simultaneous parallel same-time 并发
lock mutex flock
conflict clash collision collide 冲突
corrupt garble mangle damage
lose lost loss disappear vanish missing gone 丢失
missing absent lack 缺少
empty blank nothing 空白
wrong incorrect invalid bad malformed 无效
stale outdated obsolete old out-of-date 过期
old legacy previous deprecated former
inconsistent mismatch diverge differ drift
consistent parity uniform align match
same identical equal equivalent
confusing unclear misleading ambiguous
readable legible readability illegible unreadable contrast
leftover remaining orphan residual
leak leakage 泄漏
memory ram heap oom 内存
cpu processor
disk filesystem file-system drive storage 磁盘
big large huge long oversized
small tiny little compact minimal short
many multiple several multi bulk batch 批量
single one individual
limit cap maximum max quota threshold 限制
rate-limit throttle 限流
edge-case corner-case boundary
default fallback 默认
custom configurable customize 自定义
hardcode hard-coded fixed
temporary temp tmp 临时
latest newest recent 最新
first initial original
cli command-line command terminal shell 命令
tui terminal console 终端
ui interface frontend front-end gui screen 界面 前端
web browser website 网页 浏览器
server backend back-end service 服务 后端
daemon background-process background service 后台
api endpoint route 接口
database db sql sqlite postgres mysql 数据库
repo repository codebase 仓库
git vcs version-control
checkout clone working-copy worktree
pr pull-request merge-request
ci pipeline continuous-integration workflow runner 流水线
config configuration setting preference option 配置 设置
flag option argument parameter param arg switch 参数
env environment env-var environment-variable 环境
folder directory dir 目录
path location filename file-name 路径
doc document documentation guide readme manual 文档
test spec coverage 测试
e2e end-to-end integration
mock stub fake placeholder
lint linter static-analysis
dependency dep depend prerequisite blocker 依赖
library package module lib
binary executable exe
function method helper func 函数
field property attribute column 字段
id identifier 编号
type kind category 类型
status state 状态
tag label 标签
task ticket issue card todo 任务
subtask child sub-task
hierarchy tree nested
user person people human customer 用户
agent ai assistant llm bot
owner assignee maintainer
comment remark 评论
message msg 消息
log logging trace 日志
history timeline changelog 历史
stats statistics metrics analytics 统计
summary overview digest 摘要
chart graph diagram plot visualization 图表
image picture photo screenshot 图片
icon logo favicon glyph 图标
colour color palette 颜色
theme dark-mode light-mode appearance 主题
style css styling look 样式
layout spacing padding margin alignment 布局
width wide narrow
mobile phone responsive small-screen 手机
dialog modal popup pop-up overlay 弹窗
menu dropdown drop-down picker selector 菜单
sidebar side-panel drawer navigation nav 导航
heading header title 标题
row line entry
button btn 按钮
form composer input 表单
checkbox tick checked checklist
click mouse tap pointer 点击
drag drag-and-drop dnd 拖拽
keyboard key keystroke keypress shortcut hotkey keybinding 键盘
highlight selected focus 高亮
spinner loading progress indicator skeleton
pagination paging page-through 分页
newline line-break multiline multi-line 换行
case-insensitive uppercase lowercase capital capitalization
unicode cjk utf non-ascii encoding 编码 乱码
translation i18n localization locale language 翻译
accessibility a11y screen-reader aria
date time timestamp 日期 时间
timezone time-zone utc tz 时区
link url hyperlink address 链接
network internet connection offline 网络
realtime real-time live websocket 实时
cache memoize 缓存
backup snapshot 备份
queue job worker 队列
plugin extension add-on 插件
template boilerplate scaffold 模板
login log-in signin sign-in auth authentication oauth sso 登录 认证
logout log-out signout sign-out 登出
signup sign-up register registration onboarding 注册
permission authorization access role privilege 权限
password credential secret passphrase 密码
token jwt api-key 令牌
security vulnerability cve exploit 安全 漏洞
sanitize escape injection xss
payment billing charge invoice 支付 账单
refund reimburse chargeback 退款
price cost fee 价格
cart basket 购物
email mail e-mail 邮件
container docker 容器
kubernetes k8s
production prod 生产
mac macos osx darwin
windows win32
javascript js
typescript ts
python py
markdown md
webassembly wasm
regex regexp pattern glob 正则
write wrote written
build built
make made
run ran
find found
keep kept
send sent
choose chose chosen
take took taken
throw threw thrown
catch caught
hide hid
child children
index indices
`
