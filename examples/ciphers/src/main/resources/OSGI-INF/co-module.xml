<?xml version="1.0" encoding="UTF-8"?>
<co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
  <accelerated-services>
    <accelerated-service interface="org.juggle.examples.ciphers.BlockCipher" name="blowfish" repeatable="true">
      <java-service>org.juggle.examples.ciphers.CipherInJava$Blowfish</java-service>
      <fpga-service>
        <driver>org.juggle.examples.ciphers.BlowfishDriver</driver>
        <bitstream>blowfish_r*.bit</bitstream>
      </fpga-service>
      <state><replay method="loadKey" keep="latest"/></state>
    </accelerated-service>
    <accelerated-service interface="org.juggle.examples.ciphers.BlockCipher" name="rc5" repeatable="true">
      <java-service>org.juggle.examples.ciphers.CipherInJava$Rc5</java-service>
      <fpga-service>
        <driver>org.juggle.examples.ciphers.Rc5Driver</driver>
        <bitstream>rc5_r*.bit</bitstream>
      </fpga-service>
      <state><replay method="loadKey" keep="latest"/></state>
    </accelerated-service>
    <accelerated-service interface="org.juggle.examples.ciphers.BlockCipher" name="idea" repeatable="true">
      <java-service>org.juggle.examples.ciphers.CipherInJava$Idea</java-service>
      <fpga-service>
        <driver>org.juggle.examples.ciphers.IdeaDriver</driver>
        <bitstream>idea_r*.bit</bitstream>
      </fpga-service>
      <state><replay method="loadKey" keep="latest"/></state>
    </accelerated-service>
  </accelerated-services>
</co-module>
