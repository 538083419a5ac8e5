<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>App</name>
    <message>
        <source>Mnemo could not finish what you asked for.</source>
        <translation>Mnemo 未能完成你的操作。</translation>
    </message>
</context>
<context>
    <name>AssistantLine</name>
    <message>
        <source>Check</source>
        <translation>检测</translation>
    </message>
    <message>
        <source>Options…</source>
        <translation>选项…</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Connect…</source>
        <translation>连接…</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>start hook</source>
        <translation>启动钩子</translation>
    </message>
    <message>
        <source>rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Still starts the old npm server, in {files}</source>
        <translation>仍在启动旧版 npm 服务器，见 {files}</translation>
    </message>
    <message>
        <source>Connect it again. {why}</source>
        <translation>请重新连接。{why}</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Not found on this computer</source>
        <translation>未在这台电脑上找到</translation>
    </message>
    <message>
        <source>Connected, and Mnemo answers. Restart {name} to use it.</source>
        <translation>已连接，Mnemo 响应正常。重启 {name} 后即可使用。</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检测…</translation>
    </message>
    <message>
        <source>Mnemo answers.</source>
        <translation>Mnemo 响应正常。</translation>
    </message>
    <message>
        <source>Disconnecting…</source>
        <translation>正在断开…</translation>
    </message>
    <message>
        <source>Disconnected. Your facts stay.</source>
        <translation>已断开，你的事实都还在。</translation>
    </message>
</context>
<context>
    <name>AssistantsPage</name>
    <message>
        <source>Show assistants that were not found</source>
        <translation>显示未找到的助手</translation>
    </message>
    <message>
        <source>Copy entry</source>
        <translation>复制配置</translation>
    </message>
    <message>
        <source>Any other MCP client</source>
        <translation>其他 MCP 客户端</translation>
    </message>
    <message>
        <source>Paste Mnemo&apos;s entry into its list of servers.</source>
        <translation>把 Mnemo 的配置粘贴到它的服务器列表中。</translation>
    </message>
    <message>
        <source>Bring what you have written down</source>
        <translation>导入已有的笔记</translation>
    </message>
    <message>
        <source>CLAUDE.md, AGENTS.md, Cursor rules, or another memory&apos;s export.</source>
        <translation>CLAUDE.md、AGENTS.md、Cursor 规则，或其他记忆工具导出的文件。</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>导入…</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Connected assistants share one memory: what you tell one, all of them know. It stays on this computer.</source>
        <translation>已连接的助手共用一份记忆：告诉一个，全都知道。记忆只保存在这台电脑上。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>The old npm server is still set up in an assistant. It can no longer change your facts; connecting replaces it.</source>
        <translation>有助手仍配置着旧版 npm 服务器。它已无法修改你的事实，连接后会被替换。</translation>
    </message>
    <message>
        <source>No assistant was found on this computer. You can connect one anyway.</source>
        <translation>没有在这台电脑上找到助手，不过你仍然可以连接。</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
</context>
<context>
    <name>Backups</name>
    <message>
        <source>daily</source>
        <translation>每日备份</translation>
    </message>
    <message>
        <source>made by you</source>
        <translation>手动备份</translation>
    </message>
    <message>
        <source>before an upgrade</source>
        <translation>升级前</translation>
    </message>
    <message>
        <source>before an import</source>
        <translation>导入前</translation>
    </message>
    <message>
        <source>before a restore</source>
        <translation>恢复前</translation>
    </message>
</context>
<context>
    <name>ConnectQuestion</name>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Connect {name}</source>
        <translation>连接 {name}</translation>
    </message>
    <message>
        <source>Mnemo backs up each file, and changes only these lines.</source>
        <translation>Mnemo 会先备份每个文件，并且只改动下面这些行。</translation>
    </message>
    <message>
        <source>The change</source>
        <translation>改动内容</translation>
    </message>
    <message>
        <source>Brief every new session with a start hook</source>
        <translation>通过启动钩子，在每次新会话开始时提供简报</translation>
    </message>
    <message>
        <source>Add rules to {file} that say when to search and save</source>
        <translation>在 {file} 中加入规则，说明何时搜索和保存</translation>
    </message>
    <message>
        <source>Use HTTP with the token (works only while Mnemo runs)</source>
        <translation>使用 HTTP 和令牌（仅在 Mnemo 运行时可用）</translation>
    </message>
    <message>
        <source>Disconnecting removes it.</source>
        <translation>断开连接即可移除。</translation>
    </message>
    <message>
        <source>Everything is in place already.</source>
        <translation>已经配置好了，无需改动。</translation>
    </message>
</context>
<context>
    <name>Health</name>
    <message>
        <source>The memory cannot be read</source>
        <translation>无法读取记忆</translation>
    </message>
    <message>
        <source>A background job failed</source>
        <translation>后台任务失败</translation>
    </message>
    <message>
        <source>Another program has Mnemo&apos;s port</source>
        <translation>Mnemo 的端口被其他程序占用</translation>
    </message>
    <message>
        <source>The settings file is broken</source>
        <translation>设置文件有误</translation>
    </message>
    <message>
        <source>The search model is damaged</source>
        <translation>搜索模型已损坏</translation>
    </message>
    <message>
        <source>Downloading the search model…</source>
        <translation>正在下载搜索模型…</translation>
    </message>
    <message>
        <source>Indexing facts…</source>
        <translation>正在建立索引…</translation>
    </message>
    <message>
        <source>Looking for conflicts…</source>
        <translation>正在查找冲突…</translation>
    </message>
    <message>
        <source>Running the daily jobs…</source>
        <translation>正在运行每日任务…</translation>
    </message>
</context>
<context>
    <name>ImportView</name>
    <message>
        <source>Known</source>
        <translation>已有</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>有警告</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Every project</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>Applies to</source>
        <translation>适用于</translation>
    </message>
    <message>
        <source>Choose a project&apos;s folder…</source>
        <translation>选择项目文件夹…</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Undo import</source>
        <translation>撤销导入</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Project folder</source>
        <translation>项目文件夹</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message numerus="yes">
        <source>%Ln new</source>
        <translation>
            <numerusform>%Ln 条新事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln already known</source>
        <translation>
            <numerusform>%Ln 条已有</numerusform>
        </translation>
    </message>
    <message>
        <source>This file holds no facts.</source>
        <translation>这个文件里没有可导入的事实。</translation>
    </message>
    <message>
        <source>Backing up, then importing…</source>
        <translation>正在备份，随后导入…</translation>
    </message>
    <message>
        <source>Importing: {done:,} of {total:,}</source>
        <translation>正在导入：{done:,} / {total:,}</translation>
    </message>
    <message numerus="yes">
        <source>%Ln added</source>
        <translation>
            <numerusform>新增 %Ln 条</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln updated</source>
        <translation>
            <numerusform>更新 %Ln 条</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln conflict(s) for the audit</source>
        <translation>
            <numerusform>%Ln 处冲突待审查</numerusform>
        </translation>
    </message>
    <message>
        <source>Stopped. What came in stays; importing the file again does the rest.</source>
        <translation>已停止。已导入的内容会保留，再次导入这个文件即可补齐。</translation>
    </message>
    <message>
        <source>The file is imported.</source>
        <translation>导入完成。</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>审查</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>动态</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Import and export</source>
        <translation>导入与导出</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>Question</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>RowTable</name>
    <message>
        <source>Rows of the file</source>
        <translation>文件内容</translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Save these settings</source>
        <translation>保存当前设置</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>General</source>
        <translation>通用</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Decay and learning</source>
        <translation>衰减与学习</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Your data</source>
        <translation>你的数据</translation>
    </message>
    <message>
        <source>Same as the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Start at login</source>
        <translation>登录时启动</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Copy endpoint</source>
        <translation>复制服务地址</translation>
    </message>
    <message>
        <source>Copy token</source>
        <translation>复制令牌</translation>
    </message>
    <message>
        <source>Reset…</source>
        <translation>重置…</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Pause assistants</source>
        <translation>暂停助手访问</translation>
    </message>
    <message>
        <source>They can neither read nor save, and are told why.</source>
        <translation>暂停后助手无法读取或保存，并会得知原因。</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Assistants that connect over HTTP send it with every request.</source>
        <translation>通过 HTTP 连接的助手每次请求都要带上它。</translation>
    </message>
    <message>
        <source>Learn now</source>
        <translation>立即学习</translation>
    </message>
    <message>
        <source>Run every day at</source>
        <translation>每天运行时间</translation>
    </message>
    <message>
        <source>Let unused facts fade</source>
        <translation>让不用的事实逐渐淡忘</translation>
    </message>
    <message>
        <source>They slowly lose trust, but a search that matches well still finds them.</source>
        <translation>信任度会慢慢降低，但只要搜索足够匹配，仍然找得到。</translation>
    </message>
    <message>
        <source>Built-in model</source>
        <translation>内置模型</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Model from a folder…</source>
        <translation>文件夹中的模型…</translation>
    </message>
    <message>
        <source>Search by meaning</source>
        <translation>语义搜索</translation>
    </message>
    <message>
        <source>Prefer newer facts</source>
        <translation>较新的事实优先</translation>
    </message>
    <message>
        <source>A half-life in days. It only settles near-ties.</source>
        <translation>半衰期，以天计。只在得分接近时起作用。</translation>
    </message>
    <message>
        <source>Last run: {last} · Next run: {next}</source>
        <translation>上次运行：{last} · 下次运行：{next}</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>Ready. It runs on this computer, in English and Chinese.</source>
        <translation>已就绪。模型在本机运行，支持中文和英文。</translation>
    </message>
    <message>
        <source>Only keywords are matched.</source>
        <translation>只按关键词匹配。</translation>
    </message>
    <message>
        <source>Search by meaning (set by MNEMO_MODEL)</source>
        <translation>语义搜索（由 MNEMO_MODEL 指定）</translation>
    </message>
    <message>
        <source>Model folder</source>
        <translation>模型文件夹</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>The token is reset</source>
        <translation>令牌已重置</translation>
    </message>
    <message>
        <source>Assistants that connect over HTTP must then be connected again. The others carry on.</source>
        <translation>通过 HTTP 连接的助手之后需要重新连接，其他助手不受影响。</translation>
    </message>
    <message>
        <source>Reset the token?</source>
        <translation>要重置令牌吗？</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message numerus="yes">
        <source>The trust of %Ln fact(s) changed</source>
        <translation>
            <numerusform>%Ln 条事实的信任度有变化</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing was due</source>
        <translation>没有需要调整的事实</translation>
    </message>
</context>
<context>
    <name>Starter</name>
    <message>
        <source>Mnemo is already running for {folder} without windows, as `mnemo serve`. End it with `mnemo quit`, then start the app again.</source>
        <translation>Mnemo 已通过 `mnemo serve` 以无窗口方式运行，正在使用 {folder}。请先用 `mnemo quit` 结束它，再启动应用。</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Start empty</source>
        <translation>从空白开始</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>A backup can take its place. The damaged file is set aside and kept.</source>
        <translation>可以用备份替换它。损坏的文件会另存保留。</translation>
    </message>
    <message>
        <source>There is no backup. The damaged file is set aside and kept.</source>
        <translation>没有可用的备份。损坏的文件会另存保留。</translation>
    </message>
    <message>
        <source>Your memory&apos;s file is damaged</source>
        <translation>记忆文件已损坏</translation>
    </message>
    <message>
        <source>Mnemo cannot start</source>
        <translation>Mnemo 无法启动</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
</context>
<context>
    <name>StatusNote</name>
    <message>
        <source>Resume</source>
        <translation>恢复访问</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Assistants are paused</source>
        <translation>助手访问已暂停</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln 条事实</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Storage</name>
    <message>
        <source>Back up now</source>
        <translation>立即备份</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Daily backups to keep</source>
        <translation>每日备份保留份数</translation>
    </message>
    <message>
        <source>Data folder</source>
        <translation>数据文件夹</translation>
    </message>
    <message>
        <source>Logs</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Events and errors, never a fact or a search.</source>
        <translation>只记录事件和错误，不含事实或搜索内容。</translation>
    </message>
    <message>
        <source>Latest: {backup}</source>
        <translation>最近一次：{backup}</translation>
    </message>
    <message>
        <source>None yet. One is made every day.</source>
        <translation>还没有备份。每天会自动备份一次。</translation>
    </message>
    <message>
        <source>Backed up</source>
        <translation>已备份</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>Your memory goes back to what the backup holds. What it holds now is backed up first, and assistants stay connected.</source>
        <translation>记忆将回到备份时的状态。当前内容会先行备份，助手保持连接。</translation>
    </message>
    <message>
        <source>From a file…</source>
        <translation>从文件恢复…</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Restored</source>
        <translation>已恢复</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在恢复…</translation>
    </message>
    <message>
        <source>Cannot open {folder}</source>
        <translation>无法打开 {folder}</translation>
    </message>
</context>
<context>
    <name>Time</name>
    <message>
        <source>just now</source>
        <translation>刚刚</translation>
    </message>
    <message numerus="yes">
        <source>%n min ago</source>
        <translation>
            <numerusform>%n 分钟前</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n hour(s) ago</source>
        <translation>
            <numerusform>%n 小时前</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n day(s) ago</source>
        <translation>
            <numerusform>%n 天前</numerusform>
        </translation>
    </message>
    <message>
        <source>MMM d, yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>MMM d, yyyy, HH:mm</source>
        <translation>yyyy年M月d日 HH:mm</translation>
    </message>
</context>
<context>
    <name>Toast</name>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>TransferPage</name>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Markdown notes such as CLAUDE.md, CSV, plain lines, an export of mem0 or the MCP memory server, or another Mnemo. You see a preview first.</source>
        <translation>支持 CLAUDE.md 等 Markdown 笔记、CSV、纯文本，以及 mem0、MCP 记忆服务器或另一个 Mnemo 导出的文件。导入前可以预览。</translation>
    </message>
    <message>
        <source>Drop a file to import</source>
        <translation>把文件拖到这里导入</translation>
    </message>
    <message>
        <source>Everything, history included: for another computer.</source>
        <translation>包含历史在内的全部内容，用于迁移到另一台电脑。</translation>
    </message>
    <message>
        <source>To read.</source>
        <translation>便于阅读。</translation>
    </message>
    <message>
        <source>For Excel or another spreadsheet.</source>
        <translation>用 Excel 等表格软件打开。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Import and export</source>
        <translation>导入与导出</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Past runs</source>
        <translation>批量操作记录</translation>
    </message>
    <message>
        <source>What came in stays; importing the file again does the rest.</source>
        <translation>已导入的内容会保留，再次导入这个文件即可补齐。</translation>
    </message>
    <message>
        <source>Stop the import?</source>
        <translation>要停止导入吗？</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Wait for this import to end, or cancel it.</source>
        <translation>请等待本次导入结束，或先取消。</translation>
    </message>
    <message>
        <source>Drop one file at a time.</source>
        <translation>请一次只拖入一个文件。</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln fact(s) to {file}</source>
        <translation>
            <numerusform>已将 %Ln 条事实导出到 {file}</numerusform>
        </translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Nothing yet</source>
        <translation>暂无记录</translation>
    </message>
    <message>
        <source>Imports, splits and runs of decay and learning show here, and can be undone.</source>
        <translation>导入、拆分以及每次衰减与学习都会列在这里，并且可以撤销。</translation>
    </message>
    <message>
        <source>Import of {what}</source>
        <translation>导入 {what}</translation>
    </message>
    <message>
        <source>Split of fact {what}</source>
        <translation>拆分事实 {what}</translation>
    </message>
    <message>
        <source>Decay and learning</source>
        <translation>衰减与学习</translation>
    </message>
    <message numerus="yes">
        <source>%Ln change(s)</source>
        <translation>
            <numerusform>%Ln 处改动</numerusform>
        </translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
    <message>
        <source>The facts that it added go to the trash, and those it changed change back.</source>
        <translation>这次新增的事实会移入回收站，改动过的会还原。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s) changed back</source>
        <translation>
            <numerusform>已还原 %Ln 条事实</numerusform>
        </translation>
    </message>
    <message>
        <source>Undoing…</source>
        <translation>正在撤销…</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Click to see more.</source>
        <translation>点击查看详情。</translation>
    </message>
    <message>
        <source>Search…</source>
        <translation>搜索…</translation>
    </message>
    <message>
        <source>Add fact…</source>
        <translation>添加事实…</translation>
    </message>
    <message>
        <source>Run audit</source>
        <translation>运行审查</translation>
    </message>
    <message>
        <source>Learn now</source>
        <translation>立即学习</translation>
    </message>
    <message>
        <source>Pause assistants</source>
        <translation>暂停助手访问</translation>
    </message>
    <message>
        <source>Connect assistants…</source>
        <translation>连接助手…</translation>
    </message>
    <message>
        <source>Copy endpoint</source>
        <translation>复制服务地址</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Quit Mnemo</source>
        <translation>退出 Mnemo</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Running on port {port}</source>
        <translation>正在端口 {port} 上运行</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln 条事实</numerusform>
        </translation>
    </message>
    <message>
        <source>No search model yet: keywords only</source>
        <translation>搜索模型尚未就绪，暂按关键词搜索</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Last run: {when}</source>
        <translation>上次运行：{when}</translation>
    </message>
    <message>
        <source>Next run: {when}</source>
        <translation>下次运行：{when}</translation>
    </message>
</context>
</TS>
