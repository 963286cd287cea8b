<!-- refused: 12:47 `m` is not declared (in the guard of the edge Start -> End, in the template P) -->
<nta>
  <declaration>int n;</declaration>
  <template>
    <name>P</name>
    <declaration></declaration>
    <location id="id0"><name>Start</name></location>
    <location id="id1"><name>End</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      <label kind="guard">n &lt; 1 &amp;&amp; m &gt; 2</label>
    </transition>
  </template>
  <system>system P;</system>
</nta>
