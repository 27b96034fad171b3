<tileset name="w" tilewidth="8" tileheight="8" tilecount="16" columns="4">
        <image source="w.png" width="32" height="32"/>
        <tile id="15" type="boulder"><objectgroup><object id="1" x="1" y="2" width="6" height="5"/></objectgroup></tile>
<wangsets><wangset name='ground' type='corner' tile='-1'>
        <wangcolor name='Sand' color='#ffff00' tile='-1' probability='1'/>
        <wangcolor name='Stone wall' color='#808080' tile='-1' probability='1'/>
<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/>
<wangtile tileid='1' wangid='0,2,0,1,0,1,0,1'/>
<wangtile tileid='2' wangid='0,1,0,2,0,1,0,1'/>
<wangtile tileid='3' wangid='0,2,0,2,0,1,0,1'/>
<wangtile tileid='4' wangid='0,1,0,1,0,2,0,1'/>
<wangtile tileid='5' wangid='0,2,0,1,0,2,0,1'/>
<wangtile tileid='6' wangid='0,1,0,2,0,2,0,1'/>
<wangtile tileid='7' wangid='0,2,0,2,0,2,0,1'/>
<wangtile tileid='8' wangid='0,1,0,1,0,1,0,2'/>
<wangtile tileid='9' wangid='0,2,0,1,0,1,0,2'/>
<wangtile tileid='10' wangid='0,1,0,2,0,1,0,2'/>
<wangtile tileid='11' wangid='0,2,0,2,0,1,0,2'/>
<wangtile tileid='12' wangid='0,1,0,1,0,2,0,2'/>
<wangtile tileid='13' wangid='0,2,0,1,0,2,0,2'/>
<wangtile tileid='14' wangid='0,1,0,2,0,2,0,2'/>
<wangtile tileid='15' wangid='0,2,0,2,0,2,0,2'/>
</wangset></wangsets></tileset>
