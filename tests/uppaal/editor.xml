<?xml version="1.0" encoding="utf-8"?>
<!-- What the editor saves beside the model is passed over.
verdicts: holds, holds, fails -->
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.6//EN' 'flat-1_6.dtd'>
<nta>
  <declaration>clock x; int n; // größer
<![CDATA[bool small() { return n < 1 && true; }]]></declaration>
  <template>
    <name>P</name>
    <declaration></declaration>
    <location id="id0"><name>Start</name><label kind="invariant">x &#60;= 2</label><label kind="exponentialrate">1:2</label></location>
    <location id="id1"><name>End</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      <label kind="select">i : int[1,2]</label>
      <label kind="guard">x &gt;= i &amp;&amp;
small() // why</label>
      <label kind="synchronisation">/* none */</label>
      <label kind="assignment">n = i;</label>
      <label kind="comments">it's # not code</label>
      <nail x="1" y="2"/>
    </transition>
  </template>
  <system>Chart1 = Chart(); system P;</system>
  <lsc><name>Chart</name></lsc>
  <queries>
    <query><formula>A&lt;&gt; P.End</formula><comment/></query>
    <query><formula></formula><comment/></query>
    <query><formula>// only a comment</formula><comment/></query>
    <query><formula>A[] P.End imply
 x &gt;= n</formula><comment/></query>
    <query><formula>E&lt;&gt; n == 3</formula><comment/></query>
  </queries>
</nta>
