<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-camscope-session">
    <comment>camscope session</comment>
    <icon name="camscope"/>
    <glob pattern="*.camscope"/>
  </mime-type>
  <mime-type type="application/x-slippi-replay">
    <comment>Slippi replay</comment>
    <glob pattern="*.slp"/>
    <magic priority="50">
      <match type="string" offset="0" value="{U\x03raw[$U#l"/>
    </magic>
  </mime-type>
</mime-info>
