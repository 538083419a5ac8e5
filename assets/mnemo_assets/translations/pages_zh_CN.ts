<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>ActivityPage</name>
    <message numerus="yes">
        <source>%n result(s)</source>
        <translation>
            <numerusform>%n 条结果</numerusform>
        </translation>
    </message>
    <message>
        <source>Found nothing</source>
        <translation>没有结果</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Searches</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Any client</source>
        <translation>所有客户端</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>动态</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Add fact</source>
        <translation>添加事实</translation>
    </message>
    <message>
        <source>Nothing came back</source>
        <translation>这次搜索没有结果</translation>
    </message>
    <message>
        <source>If the memory should know this, add it.</source>
        <translation>如果这件事值得记住，就把它添加进来。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln search(es)</source>
        <translation>
            <numerusform>%Ln 次搜索</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln change(s)</source>
        <translation>
            <numerusform>%Ln 次改动</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing of this kind</source>
        <translation>没有这类动态</translation>
    </message>
    <message>
        <source>Choose another filter above.</source>
        <translation>请在上方换一个筛选条件。</translation>
    </message>
    <message>
        <source>What your assistants search for and save will show here.</source>
        <translation>助手搜索和保存的内容会显示在这里。</translation>
    </message>
    <message>
        <source>No activity yet</source>
        <translation>还没有动态</translation>
    </message>
    <message>
        <source>score {:.2f}</source>
        <translation>得分 {:.2f}</translation>
    </message>
</context>
<context>
    <name>Acts</name>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Rated helpful</source>
        <translation>评为有用</translation>
    </message>
    <message>
        <source>Rated unhelpful</source>
        <translation>评为无用</translation>
    </message>
    <message numerus="yes">
        <source>Pinned %n fact(s)</source>
        <translation>
            <numerusform>已置顶 %n 条事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Unpinned %n fact(s)</source>
        <translation>
            <numerusform>已取消置顶 %n 条事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Copied %n fact(s)</source>
        <translation>
            <numerusform>已复制 %n 条事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Moved %n fact(s) to the trash</source>
        <translation>
            <numerusform>已将 %n 条事实移到回收站</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Restored %n fact(s)</source>
        <translation>
            <numerusform>已恢复 %n 条事实</numerusform>
        </translation>
    </message>
    <message>
        <source>Kept #{kept}; #{dropped} is in the trash</source>
        <translation>已保留 #{kept}，#{dropped} 已移到回收站</translation>
    </message>
    <message>
        <source>Kept both</source>
        <translation>两条都已保留</translation>
    </message>
    <message numerus="yes">
        <source>Deleted %n fact(s) forever</source>
        <translation>
            <numerusform>已永久删除 %n 条事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Delete %n fact(s) forever?</source>
        <translation>
            <numerusform>永久删除 %n 条事实？</numerusform>
        </translation>
    </message>
    <message>
        <source>The text and its history are erased from the memory, and this cannot be undone. Backups made earlier still hold it.</source>
        <translation>内容及其历史将从记忆中彻底抹去，无法撤销。此前的备份中仍然留有这些内容。</translation>
    </message>
    <message>
        <source>Delete forever</source>
        <translation>永久删除</translation>
    </message>
    <message numerus="yes">
        <source>%n fact(s) stayed in the trash: the same text is stored already</source>
        <translation>
            <numerusform>有 %n 条事实留在回收站：记忆中已有相同的内容</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>AddFactDialog</name>
    <message>
        <source>Add fact</source>
        <translation>添加事实</translation>
    </message>
    <message>
        <source>One thing for your assistants to remember, such as “Use pnpm, not npm”</source>
        <translation>写下一件要让助手记住的事，例如“用 pnpm，不用 npm”</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add and continue</source>
        <translation>添加并继续</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Merged into #{}, which now has your fuller text.</source>
        <translation>已并入 #{}，并采用了你更完整的表述。</translation>
    </message>
    <message>
        <source>Already remembered as #{}; the two were merged.</source>
        <translation>#{} 已记下这件事，两条已合并。</translation>
    </message>
    <message>
        <source>Added as #{}.</source>
        <translation>已添加为 #{}。</translation>
    </message>
    <message>
        <source>It conflicts with #{}: {}</source>
        <translation>与 #{} 冲突：{}</translation>
    </message>
</context>
<context>
    <name>AuditPage</name>
    <message>
        <source>Run audit</source>
        <translation>运行审查</translation>
    </message>
    <message>
        <source>Auditing…</source>
        <translation>正在审查…</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现的问题</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>审查</translation>
    </message>
    <message>
        <source>An audit changes nothing.</source>
        <translation>审查不会改动任何内容。</translation>
    </message>
    <message>
        <source>None of these</source>
        <translation>没有这类问题</translation>
    </message>
    <message>
        <source>Choose another kind above.</source>
        <translation>可在上方查看其他类别。</translation>
    </message>
    <message>
        <source>All is well</source>
        <translation>一切正常</translation>
    </message>
    <message>
        <source>Nothing needs your attention.</source>
        <translation>没有需要处理的问题。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s) checked</source>
        <translation>
            <numerusform>已检查 %Ln 条事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln finding(s)</source>
        <translation>
            <numerusform>发现 %Ln 个问题</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln still to be compared for conflicts</source>
        <translation>
            <numerusform>还有 %Ln 条尚未比对冲突</numerusform>
        </translation>
    </message>
    <message>
        <source>The audit failed</source>
        <translation>审查失败</translation>
    </message>
</context>
<context>
    <name>Background</name>
    <message>
        <source>Why it matched</source>
        <translation>匹配原因</translation>
    </message>
    <message>
        <source>Entities</source>
        <translation>实体</translation>
    </message>
    <message>
        <source>Conflicts with</source>
        <translation>与以下事实冲突</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Words: {words} ({share:.0%} of the query)</source>
        <translation>词语：{words}（占查询的 {share:.0%}）</translation>
    </message>
    <message>
        <source>Holds a name or phrase exactly as typed</source>
        <translation>含有与输入完全一致的名称或短语</translation>
    </message>
    <message>
        <source>Meaning: {:.0%} alike</source>
        <translation>语义相似度：{:.0%}</translation>
    </message>
    <message>
        <source>Found by part of a word, its category or a fact it corrects</source>
        <translation>通过词语片段、所属分类或它所更正的事实找到</translation>
    </message>
    <message>
        <source>A weak match</source>
        <translation>匹配较弱</translation>
    </message>
    <message>
        <source>Score {:.2f}: relevance {:.2f} × length {:.2f} × trust and age {:.2f}</source>
        <translation>得分 {:.2f}：相关度 {:.2f} × 长度 {:.2f} × 信任度与时效 {:.2f}</translation>
    </message>
    <message numerus="yes">
        <source>Retrieved %n time(s)</source>
        <translation>
            <numerusform>被检索 %n 次</numerusform>
        </translation>
    </message>
    <message>
        <source>last {}</source>
        <translation>最近一次：{}</translation>
    </message>
    <message numerus="yes">
        <source>helpful %n time(s)</source>
        <translation>
            <numerusform>%n 次评为有用</numerusform>
        </translation>
    </message>
    <message>
        <source>#{}, newer</source>
        <translation>#{}（较新）</translation>
    </message>
    <message>
        <source>#{}, older</source>
        <translation>#{}（较旧）</translation>
    </message>
    <message>
        <source>Remove it</source>
        <translation>移除这条</translation>
    </message>
    <message>
        <source>Both are true</source>
        <translation>两条都对</translation>
    </message>
    <message>
        <source>More changes</source>
        <translation>更多改动</translation>
    </message>
    <message>
        <source>{field} was: {text}</source>
        <translation>原{field}：{text}</translation>
    </message>
    <message>
        <source>Undo this change</source>
        <translation>撤销这次改动</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>Unpinned</source>
        <translation>已取消置顶</translation>
    </message>
    <message>
        <source>Edited: {}</source>
        <translation>修改了{}</translation>
    </message>
</context>
<context>
    <name>Causes</name>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Observed</source>
        <translation>自动记下</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>已导入</translation>
    </message>
    <message>
        <source>Migrated</source>
        <translation>已迁移</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>Replaced</source>
        <translation>已被取代</translation>
    </message>
    <message>
        <source>Restored</source>
        <translation>已恢复</translation>
    </message>
    <message>
        <source>Change undone</source>
        <translation>撤销了改动</translation>
    </message>
    <message>
        <source>Redacted</source>
        <translation>已脱敏</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆分</translation>
    </message>
    <message>
        <source>Rated helpful</source>
        <translation>评为有用</translation>
    </message>
    <message>
        <source>Rated unhelpful</source>
        <translation>评为无用</translation>
    </message>
    <message>
        <source>Found by a search</source>
        <translation>被搜索命中</translation>
    </message>
    <message>
        <source>Aged</source>
        <translation>随时间衰减</translation>
    </message>
    <message>
        <source>Learned from ratings</source>
        <translation>根据评价调整</translation>
    </message>
    <message>
        <source>Contradicted</source>
        <translation>与新事实冲突</translation>
    </message>
    <message>
        <source>Conflict settled</source>
        <translation>冲突已解决</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>Helpful</source>
        <translation>有用</translation>
    </message>
    <message>
        <source>Unhelpful</source>
        <translation>无用</translation>
    </message>
    <message>
        <source>Pin or unpin</source>
        <translation>置顶或取消置顶</translation>
    </message>
    <message>
        <source>Summarise or split…</source>
        <translation>写摘要或拆分…</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Delete forever…</source>
        <translation>永久删除…</translation>
    </message>
</context>
<context>
    <name>Detail</name>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未保存的修改</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>This fact has been deleted.</source>
        <translation>这条事实已被删除。</translation>
    </message>
    <message>
        <source>In the trash. Restore it to use or edit it.</source>
        <translation>这条事实在回收站中，恢复后才能使用或编辑。</translation>
    </message>
    <message>
        <source>Changed while you were editing. Saving shows both versions.</source>
        <translation>你编辑期间它被改动过，保存时会显示两个版本供你选择。</translation>
    </message>
    <message>
        <source>Kept out of briefings: {}</source>
        <translation>不会进入简报：{}</translation>
    </message>
    <message>
        <source>Assistants&apos; searches skip this fact until its trust is 0.30.</source>
        <translation>信任度回到 0.30 之前，助手搜索不到这条事实。</translation>
    </message>
    <message>
        <source>Faded: it is returned only when it matches well.</source>
        <translation>已淡忘：只有高度匹配时才会返回。</translation>
    </message>
</context>
<context>
    <name>FactForm</name>
    <message>
        <source>A short form for searches to match</source>
        <translation>供搜索匹配的简短说法</translation>
    </message>
    <message>
        <source>Separated by commas</source>
        <translation>用逗号分隔</translation>
    </message>
    <message>
        <source>Another folder…</source>
        <translation>其他文件夹…</translation>
    </message>
    <message>
        <source>Choose the project&apos;s folder</source>
        <translation>选择项目文件夹</translation>
    </message>
</context>
<context>
    <name>Filters</name>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Any category</source>
        <translation>所有分类</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Tag</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Any project</source>
        <translation>不限项目</translation>
    </message>
    <message>
        <source>Any tag</source>
        <translation>所有标签</translation>
    </message>
</context>
<context>
    <name>Fixes</name>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Content</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>较旧</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>较新</translation>
    </message>
    <message>
        <source>As stored</source>
        <translation>当前内容</translation>
    </message>
    <message>
        <source>Redacted</source>
        <translation>脱敏后</translation>
    </message>
    <message>
        <source>The buttons below apply to all of them.</source>
        <translation>下方的按钮对所选的全部事实生效。</translation>
    </message>
    <message>
        <source>Both are true</source>
        <translation>两条都对</translation>
    </message>
    <message>
        <source>Keep both</source>
        <translation>都保留</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Keep older</source>
        <translation>保留旧的</translation>
    </message>
    <message>
        <source>Keep newer</source>
        <translation>保留新的</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Delete forever…</source>
        <translation>永久删除…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Redact</source>
        <translation>脱敏</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Summarise…</source>
        <translation>写摘要…</translation>
    </message>
    <message numerus="yes">
        <source>%n fact(s) selected</source>
        <translation>
            <numerusform>已选择 %n 条事实</numerusform>
        </translation>
    </message>
    <message>
        <source>trust {:.2f}</source>
        <translation>信任度 {:.2f}</translation>
    </message>
    <message>
        <source>The one you do not keep goes to the trash</source>
        <translation>未保留的一条会移到回收站</translation>
    </message>
    <message>
        <source>Merging keeps the fuller text and all tags</source>
        <translation>合并会保留较完整的内容和全部标签</translation>
    </message>
    <message>
        <source>{} characters · score ×{:.2f}</source>
        <translation>{} 字 · 得分 ×{:.2f}</translation>
    </message>
    <message>
        <source>Helpful in {} of {} retrievals</source>
        <translation>{} 次评为有用，共被检索 {} 次</translation>
    </message>
    <message>
        <source>Last retrieved {}</source>
        <translation>上次被检索：{}</translation>
    </message>
    <message numerus="yes">
        <source>Dismissed %n finding(s)</source>
        <translation>
            <numerusform>已忽略 %n 个问题</numerusform>
        </translation>
    </message>
    <message>
        <source>Redacted. The history holds the old text until you delete the fact forever.</source>
        <translation>已脱敏。永久删除这条事实之前，历史中仍留有原文。</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>已合并</translation>
    </message>
</context>
<context>
    <name>Kinds</name>
    <message>
        <source>Conflicts</source>
        <translation>冲突</translation>
    </message>
    <message>
        <source>Facts that disagree</source>
        <translation>互相矛盾的事实</translation>
    </message>
    <message>
        <source>Until you say which holds, assistants get both and may follow the wrong one.</source>
        <translation>在你确认之前，助手会同时拿到两条，可能照着错的那条去做。</translation>
    </message>
    <message>
        <source>Secrets</source>
        <translation>敏感内容</translation>
    </message>
    <message>
        <source>Secrets or injection</source>
        <translation>敏感信息或提示注入</translation>
    </message>
    <message>
        <source>A search can hand keys, addresses or hidden instructions to any assistant.</source>
        <translation>一次搜索就可能把密钥、邮箱或暗藏的指令交给任何助手。</translation>
    </message>
    <message>
        <source>Duplicates</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Facts that repeat each other</source>
        <translation>内容重复的事实</translation>
    </message>
    <message>
        <source>Repeats crowd other facts out of a search&apos;s results.</source>
        <translation>重复的内容会把其他事实挤出搜索结果。</translation>
    </message>
    <message>
        <source>Long</source>
        <translation>过长</translation>
    </message>
    <message>
        <source>Long, without a summary</source>
        <translation>内容过长且没有摘要</translation>
    </message>
    <message>
        <source>A long fact ranks lower, and assistants see only its first 500 characters.</source>
        <translation>过长的事实排名靠后，而且助手只能看到前 500 字。</translation>
    </message>
    <message>
        <source>Unhelpful</source>
        <translation>帮助不大</translation>
    </message>
    <message>
        <source>Rarely helpful</source>
        <translation>很少帮上忙</translation>
    </message>
    <message>
        <source>These come up often but are seldom rated helpful; they may be vague or wrong.</source>
        <translation>它们经常被搜到，却很少被评为有用，可能含糊或有误。</translation>
    </message>
    <message>
        <source>Aging</source>
        <translation>久未使用</translation>
    </message>
    <message>
        <source>Not used for 60 days</source>
        <translation>60 天未被使用</translation>
    </message>
    <message>
        <source>Unused facts slowly lose trust, so pin the ones that still matter.</source>
        <translation>长期不用的事实会逐渐失去信任度，仍然重要的请置顶。</translation>
    </message>
    <message>
        <source>Faded</source>
        <translation>已淡忘</translation>
    </message>
    <message>
        <source>Faded to low trust</source>
        <translation>信任度过低，已被淡忘</translation>
    </message>
    <message>
        <source>These are left out of briefings, and found only by a close match.</source>
        <translation>它们不会进入简报，只有高度匹配时才能搜到。</translation>
    </message>
</context>
<context>
    <name>Names</name>
    <message>
        <source>Identity</source>
        <translation>身份</translation>
    </message>
    <message>
        <source>Coding style</source>
        <translation>代码风格</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具偏好</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>General</source>
        <translation>通用</translation>
    </message>
    <message>
        <source>All facts</source>
        <translation>全部事实</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>Faded</source>
        <translation>已淡忘</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>Trash</source>
        <translation>回收站</translation>
    </message>
    <message>
        <source>Global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Content</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>信任度</translation>
    </message>
    <message>
        <source>Prompt injection</source>
        <translation>提示注入</translation>
    </message>
    <message>
        <source>E-mail address</source>
        <translation>邮箱地址</translation>
    </message>
    <message>
        <source>Key or password</source>
        <translation>密钥或密码</translation>
    </message>
    <message>
        <source>Invisible characters</source>
        <translation>不可见字符</translation>
    </message>
</context>
<context>
    <name>Saver</name>
    <message>
        <source>This fact was changed while you were editing it</source>
        <translation>你编辑期间，这条事实被改动过</translation>
    </message>
    <message>
        <source>Nothing has been saved yet. Either way, the history keeps their version.</source>
        <translation>你的修改尚未保存。无论怎么选，对方的版本都会留在历史中。</translation>
    </message>
    <message>
        <source>Keep theirs</source>
        <translation>保留对方的</translation>
    </message>
    <message>
        <source>Save mine</source>
        <translation>保存我的</translation>
    </message>
    <message>
        <source>As it is now</source>
        <translation>当前版本</translation>
    </message>
    <message>
        <source>With your edits</source>
        <translation>应用你的修改后</translation>
    </message>
    <message>
        <source>Save your changes?</source>
        <translation>要保存修改吗？</translation>
    </message>
    <message>
        <source>What you typed has not been saved.</source>
        <translation>你输入的内容还没有保存。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
</context>
<context>
    <name>SearchPage</name>
    <message>
        <source>Outdated</source>
        <translation>已过时</translation>
    </message>
    <message>
        <source>Conflict</source>
        <translation>有冲突</translation>
    </message>
    <message>
        <source>Flagged</source>
        <translation>有风险</translation>
    </message>
    <message>
        <source>Search your memory</source>
        <translation>搜索记忆</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Add fact</source>
        <translation>添加事实</translation>
    </message>
    <message>
        <source>Clear filters</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Connect assistants</source>
        <translation>连接助手</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln 条事实</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n mention(s)</source>
        <translation>
            <numerusform>%n 条提及</numerusform>
        </translation>
    </message>
    <message>
        <source>Best {}</source>
        <translation>最相关的 {} 条</translation>
    </message>
    <message numerus="yes">
        <source>%n match(es)</source>
        <translation>
            <numerusform>%n 条匹配</numerusform>
        </translation>
    </message>
    <message>
        <source>The search failed</source>
        <translation>搜索失败</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配的事实</translation>
    </message>
    <message>
        <source>Try fewer or other words.</source>
        <translation>试试少用几个词，或换个说法。</translation>
    </message>
    <message>
        <source>No facts here</source>
        <translation>这里没有事实</translation>
    </message>
    <message>
        <source>No fact fits these filters.</source>
        <translation>没有符合筛选条件的事实。</translation>
    </message>
    <message>
        <source>Nothing is remembered yet</source>
        <translation>还没有任何记忆</translation>
    </message>
    <message>
        <source>Assistants save facts here as you work. You can add your own too.</source>
        <translation>助手会在你工作时把事实保存到这里，你也可以自己添加。</translation>
    </message>
    <message>
        <source>The buttons above apply to all of them.</source>
        <translation>上方的按钮对所选的全部事实生效。</translation>
    </message>
    <message numerus="yes">
        <source>%n fact(s) selected</source>
        <translation>
            <numerusform>已选择 %n 条事实</numerusform>
        </translation>
    </message>
    <message>
        <source>No fact selected</source>
        <translation>未选择事实</translation>
    </message>
</context>
<context>
    <name>Splitting</name>
    <message>
        <source>Add a part</source>
        <translation>添加一段</translation>
    </message>
    <message>
        <source>Each part becomes a fact. The original goes to the trash.</source>
        <translation>每一段成为一条事实，原事实会移到回收站。</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Leave this part out</source>
        <translation>去掉这一段</translation>
    </message>
</context>
<context>
    <name>Summarising</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Say it briefly, in the words you would search for</source>
        <translation>用你搜索时会用的词，简短地概括</translation>
    </message>
    <message>
        <source>A search multiplies the score of a text over 300 characters by this.</source>
        <translation>文本超过 300 字时，搜索得分会乘以这个系数。</translation>
    </message>
    <message>
        <source>Suggested summary</source>
        <translation>建议的摘要</translation>
    </message>
    <message>
        <source>Use it</source>
        <translation>采用</translation>
    </message>
    <message>
        <source>Suggested from its own sentences</source>
        <translation>摘自原文的建议</translation>
    </message>
    <message>
        <source>Length penalty ×{:.2f} → ×{:.2f}</source>
        <translation>长度折扣 ×{:.2f} → ×{:.2f}</translation>
    </message>
</context>
<context>
    <name>SummaryEditor</name>
    <message>
        <source>Summary editor</source>
        <translation>摘要编辑器</translation>
    </message>
    <message>
        <source>Content</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆分</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Split and next</source>
        <translation>拆分并继续</translation>
    </message>
    <message>
        <source>Save and next</source>
        <translation>保存并继续</translation>
    </message>
    <message>
        <source>Fact #{}</source>
        <translation>事实 #{}</translation>
    </message>
    <message>
        <source>{} of {}</source>
        <translation>第 {} 条，共 {} 条</translation>
    </message>
    <message numerus="yes">
        <source>%Ln character(s)</source>
        <translation>
            <numerusform>%Ln 字</numerusform>
        </translation>
    </message>
    <message>
        <source>This fact has been moved to the trash.</source>
        <translation>这条事实已被移到回收站。</translation>
    </message>
    <message>
        <source>This fact was changed while you were editing it</source>
        <translation>你编辑期间，这条事实被改动过</translation>
    </message>
    <message>
        <source>The summary that you wrote is not kept when the fact is split.</source>
        <translation>拆分后，你写的摘要不会保留。</translation>
    </message>
    <message>
        <source>The parts that you edited are not kept when a summary is saved.</source>
        <translation>保存摘要后，你编辑过的片段不会保留。</translation>
    </message>
    <message>
        <source>Go on without your other text?</source>
        <translation>放弃另一处输入并继续？</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Saved the summary of #{}</source>
        <translation>已保存 #{} 的摘要</translation>
    </message>
    <message numerus="yes">
        <source>Split into %n fact(s)</source>
        <translation>
            <numerusform>已拆分为 %n 条事实</numerusform>
        </translation>
    </message>
    <message>
        <source>Your parts come from its earlier text, so it has not been split.</source>
        <translation>你的片段来自改动前的内容，因此没有拆分。</translation>
    </message>
    <message>
        <source>Start again from the new text</source>
        <translation>按新内容重新开始</translation>
    </message>
</context>
<context>
    <name>TrustPlot</name>
    <message>
        <source>Trust over time</source>
        <translation>信任度变化</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
</context>
<context>
    <name>UseChart</name>
    <message>
        <source>Searches and changes by day</source>
        <translation>每日搜索与改动</translation>
    </message>
    <message>
        <source>today</source>
        <translation>今天</translation>
    </message>
    <message>
        <source>MMM d</source>
        <translation>M月d日</translation>
    </message>
    <message numerus="yes">
        <source>%n search(es)</source>
        <translation>
            <numerusform>%n 次搜索</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n change(s)</source>
        <translation>
            <numerusform>%n 次改动</numerusform>
        </translation>
    </message>
</context>
</TS>
